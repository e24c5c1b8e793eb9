"""A SOCKS5 proxy on loopback, which leads to one server of the test's whatever it is asked for."""

import select
import socket
import threading
from contextlib import contextmanager, suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer
from types import SimpleNamespace


@contextmanager
def socks_proxy(port):
    """`server` is a URL that only the proxy leads to. With no `port`, the proxy hangs up."""
    asked = []

    class Handler(BaseRequestHandler):
        def handle(self):
            client = self.request
            client.recv(256)
            if port is None:
                return
            client.sendall(b"\5\0")
            asked.append(socket.inet_ntoa(client.recv(256)[4:8]))
            client.sendall(b"\5\0\0\1" + bytes(6))
            with socket.create_connection(("127.0.0.1", port)) as server, suppress(OSError):
                other = {client: server, server: client}
                while data := (ready := select.select(other, [], [])[0][0]).recv(65536):
                    other[ready].sendall(data.replace(b"127.0.0.2", b"127.0.0.1"))  # in `Host`

    with ThreadingTCPServer(("127.0.0.1", 0), Handler) as proxy:
        proxy.daemon_threads = True
        threading.Thread(target=proxy.serve_forever, args=[0.01], daemon=True).start()
        own = proxy.server_address[1]
        url, server = f"socks5://127.0.0.1:{own}", f"http://127.0.0.2:{port or own}"
        try:
            yield SimpleNamespace(url=url, server=server, asked=asked)
        finally:
            proxy.shutdown()
