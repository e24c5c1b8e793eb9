"""Running the application: in this process, on a thread of it, or in several workers."""

import errno
import gc
import logging
import multiprocessing
import os
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess

import uvicorn

from mastermind.game.errors import MastermindError
from mastermind.server.app import create_app
from mastermind.server.runtime import Runtime, log
from mastermind.server.settings import Settings
from mastermind.server.stopping import until_stopped
from mastermind.store.connect import open_url

GRACE_SECONDS = 5
BACKLOG = 4096


class CannotListen(MastermindError):
    """The address cannot be served."""


class PortTaken(CannotListen):
    """Another program has the port."""


class _Server(uvicorn.Server):
    def __init__(self, settings: Settings) -> None:
        self.runtime = Runtime(settings)
        config = uvicorn.Config(
            create_app(self.runtime),
            log_config=None,
            log_level="error",
            access_log=False,
            server_header=False,
            ws="none",
            backlog=BACKLOG,
            timeout_keep_alive=30,
            timeout_graceful_shutdown=GRACE_SECONDS,
        )
        super().__init__(config)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self.runtime.feeds.close()  # or else open streams would use up the grace
        await super().shutdown(sockets)


def bind(host: str, port: int) -> socket.socket:
    """Port 0 takes any that is free."""
    try:
        family, _, _, _, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        listener = socket.create_server(address[:2], family=family, backlog=BACKLOG)
    except UnicodeError as error:
        raise CannotListen(f"Cannot listen on {host[:80]!r}: it is not a host name.") from error
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise PortTaken(
                f"Port {port} is in use already. Choose another with --port."
            ) from error
        raise CannotListen(f"Cannot listen on {host}:{port}: {error.strerror}.") from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def url_of(listener: socket.socket) -> str:
    """Where this machine reaches the server."""
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def outer_url(listener: socket.socket) -> str:
    """Where the machines that may connect reach the server."""
    host, port = listener.getsockname()[:2]
    if host not in ("0.0.0.0", "::"):
        return url_of(listener)
    name, addresses = socket.gethostname(), list[str]()
    with suppress(OSError):
        addresses = socket.gethostbyname_ex(name)[2]
    return f"http://{next((a for a in addresses if not a.startswith('127.')), name)}:{port}"


def serve(settings: Settings, listener: socket.socket, ready: Callable[[], None]) -> None:
    """Serve until Ctrl-C or SIGTERM."""
    settings = replace(settings, port=listener.getsockname()[1])
    with listener, _stopping():
        if settings.workers == 1:
            server = _Server(settings)
            ready()
            _run(server, listener)
        else:
            open_url(settings.database).close()
            ready()
            _supervise(settings, listener)


@contextmanager
def in_background(settings: Settings, listener: socket.socket) -> Iterator[str]:
    """Serve on a thread while the block runs, and give it the URL."""
    with listener:
        url, server = url_of(listener), _Server(replace(settings, port=listener.getsockname()[1]))
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        try:
            yield url
        finally:
            server.should_exit = True
            thread.join()


@contextmanager
def _stopping() -> Iterator[None]:
    """Uvicorn raises the signal again once it has stopped. That is a clean end."""
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    with until_stopped():
        yield


def _run(server: _Server, listener: socket.socket) -> None:
    if sys.platform != "win32":  # every connection is an open file
        import resource

        _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(
                resource.RLIMIT_NOFILE, (most if 0 < most < 65_536 else 65_536, most)
            )
    sys.setswitchinterval(0.001)  # a request changes threads several times
    gc.freeze()
    gc.set_threshold(20_000, 20, 100)  # cached games are many objects, and hold no cycles
    server.run([listener])


def _work(settings: Settings, listener: socket.socket) -> None:
    def follow_parent() -> None:
        parent = multiprocessing.parent_process()
        assert parent is not None
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)

    threading.Thread(target=follow_parent, daemon=True).start()
    with _stopping():
        try:
            _run(_Server(settings), listener)
        except MastermindError as error:
            sys.exit(str(error))


def _supervise(settings: Settings, listener: socket.socket) -> None:
    def start() -> BaseProcess:
        spawn = multiprocessing.get_context("spawn")
        worker = spawn.Process(target=_work, args=(settings, listener))
        worker.start()
        return worker

    workers = [start() for _ in range(settings.workers)]
    try:
        while True:
            wait([worker.sentinel for worker in workers])
            time.sleep(1)
            log.warning("A worker has ended. Starting another.")
            workers = [worker if worker.is_alive() else start() for worker in workers]
    finally:
        for worker in workers:
            worker.terminate()
        for worker in workers:
            worker.join()
