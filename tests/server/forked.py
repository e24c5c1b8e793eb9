"""Server processes that start in a moment, as forks of one that has imported the application.

They run the real `serve`, but not the command line. `tests.servers.Server` does both.
"""

import multiprocessing
import os
import sys
import tempfile
from pathlib import Path

import httpx

from mastermind.server import serving
from mastermind.server.settings import Settings

if "forkserver" in multiprocessing.get_all_start_methods():
    _CONTEXT = multiprocessing.get_context("forkserver")
    _CONTEXT.set_forkserver_preload([__name__, "pytest", "mastermind.store.postgres"])
else:
    _CONTEXT = multiprocessing.get_context("spawn")


def _serve(settings, listener, log):
    os.dup2(os.open(log, os.O_WRONLY | os.O_APPEND), 2)
    sys.stdin = None  # multiprocessing has moved it to a descriptor that workers do not inherit
    serving.serve(settings, listener, lambda: None)


class ForkedServer:
    """It listens from the start, so a request simply waits until the server is ready."""

    def __init__(self, folder, database, **settings):
        handle, self._log = tempfile.mkstemp(".log", dir=folder)
        os.close(handle)
        with serving.bind("127.0.0.1", 0) as listener:
            url, arguments = serving.url_of(listener), (Settings(database, **settings), listener)
            self.process = _CONTEXT.Process(target=_serve, args=(*arguments, self._log))
            self.process.start()
        self.http = httpx.Client(base_url=url, trust_env=False, verify=False, timeout=60)

    @property
    def log(self):
        return Path(self._log).read_text()

    def stop(self):
        self.process.terminate()
        self.process.join(30)
        return self.process.exitcode

    def kill(self):
        self.process.kill()
        self.process.join()
