"""Setting up a process that only serves: the single server, or one of Uvicorn's workers.

The application is imported late, because Uvicorn imports this module in a new worker before the
worker can answer a health check, and replaces a worker that is slow to answer.
"""

import gc
import logging
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from types import FrameType
from typing import TYPE_CHECKING

from starlette.types import ASGIApp
from uvicorn.server import HANDLED_SIGNALS

from mastermind.game.errors import MastermindError
from mastermind.server.settings import Settings

if TYPE_CHECKING:
    from mastermind.server.runtime import Runtime

MAX_OPEN_FILES = 65_536
EXIT_SECONDS = 4


def configure_logging() -> None:
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")


def start_worker(settings: Settings) -> ASGIApp:
    """Uvicorn calls this in each worker. One that cannot open the database exits, to be retried."""
    from mastermind.server.runtime import Runtime

    configure_logging()
    threading.Thread(target=_stop_with_parent, daemon=True).start()
    try:
        return start_process(Runtime(settings))
    except MastermindError as error:
        sys.exit(str(error))


def start_process(runtime: "Runtime") -> ASGIApp:
    """Make the application, and tune the process for it. Uvicorn's signal handlers must be set."""
    from mastermind.server.app import create_app

    app = create_app(runtime)
    for number in HANDLED_SIGNALS:
        if callable(stop := signal.getsignal(number)):
            signal.signal(number, partial(_stop, runtime, stop))
    _allow_many_connections()
    sys.setswitchinterval(0.0003)  # a request changes threads several times
    gc.freeze()
    gc.set_threshold(20_000, 20, 100)  # cached games are many objects, and hold no cycles
    return app


def _stop(
    runtime: "Runtime",
    stop: Callable[[int, FrameType | None], object],
    number: int,
    frame: FrameType | None,
) -> None:
    """Stop, and exit at the deadline even if a thread is still busy, as with compiling a kernel.

    That loses nothing, since a move is on disk before it is answered.
    """
    deadline = threading.Timer(EXIT_SECONDS, os._exit, [0])
    deadline.daemon = True
    deadline.start()
    runtime.begin_stopping()
    stop(number, frame)


def _stop_with_parent() -> None:
    """If the parent is killed outright, its workers would otherwise keep the port for ever."""
    if parent := multiprocessing.parent_process():
        parent.join()
        signal.raise_signal(signal.SIGTERM)


def _allow_many_connections() -> None:
    if sys.platform != "win32":  # every connection is an open file
        import resource

        _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        soft = hard if 0 < hard < MAX_OPEN_FILES else MAX_OPEN_FILES
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (soft, hard))
