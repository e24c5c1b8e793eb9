"""The page that needs no server: building it, and a static host for it."""

import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

ROOT = Path(__file__).parent.parent
STORED_GAMES = """new Promise((done) => {
    const opening = indexedDB.open("mastermind");
    opening.onsuccess = () => {
        const reading = opening.result.transaction("games").objectStore("games").getAll();
        reading.onsuccess = () => {
            opening.result.close();
            done(`[${reading.result.map(({game}) => game)}]`);
        };
    };
})"""


def build_site(folder: Path) -> "subprocess.CompletedProcess[str]":
    command = [sys.executable, str(ROOT / "scripts/build_site.py"), str(folder)]
    return subprocess.run(command, capture_output=True, text=True)


class _QuietFiles(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: object) -> None:
        pass


@contextmanager
def static_host(folder: Path) -> Iterator[str]:
    """Serve the folder's parent, so that the page is under a sub-path, and give the page's URL."""
    files = partial(_QuietFiles, directory=str(folder.parent))
    with ThreadingHTTPServer(("127.0.0.1", 0), files) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/{folder.name}/"
        finally:
            server.shutdown()
