"""Runs the real command in a process that starts in a moment.

The process is a fork of one that has imported the libraries already, which is most of a start.
"""

import locale
import multiprocessing
import os
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from multiprocessing.process import BaseProcess
from pathlib import Path

PRELOADED = [
    __name__,
    "pytest",
    "alembic.command",
    "mastermind.cli.app",
    "mastermind.client.session",
    "mastermind.coach.review",
    "mastermind.server.serving",
    "mastermind.store.postgres",
    "typer.rich_utils",
]

CAN_FORK = "forkserver" in multiprocessing.get_all_start_methods()


def _main(arguments: list[str], streams: list[Path], environment: dict[str, str]) -> None:
    from mastermind.cli.app import main

    os.environ.clear()
    os.environ.update(environment)
    if sys.platform != "win32":
        time.tzset()
    for number, path in enumerate(streams):
        os.dup2(os.open(path, os.O_WRONLY | os.O_APPEND if number else os.O_RDONLY), number)
    sys.stdin = open(0, encoding=locale.getencoding(), closefd=False)  # noqa: SIM115
    sys.argv = ["mastermind", *arguments]
    main()


class Forked:
    """As much of `subprocess.Popen` as the tests use."""

    pid: int | None
    terminate: Callable[[], None]
    kill: Callable[[], None]
    _process: BaseProcess

    def __init__(
        self, arguments: list[str], streams: list[Path], environment: dict[str, str]
    ) -> None:
        if sys.platform == "win32":
            raise NotImplementedError("Windows cannot fork.")
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload(PRELOADED)
        self._process = context.Process(target=_main, args=(arguments, streams, environment))
        self._process.start()
        self.pid = self._process.pid
        self.terminate, self.kill = self._process.terminate, self._process.kill

    def poll(self) -> int | None:
        return self._process.exitcode

    def wait(self, timeout: float | None = None) -> int:
        self._process.join(timeout)
        if (status := self.poll()) is None:
            self.kill()
            raise TimeoutError("The command did not end.")
        return status


def launch(
    arguments: Sequence[object],
    streams: list[Path],
    environment: Mapping[str, str] | None = None,
    *,
    fresh: bool = False,
) -> "Forked | subprocess.Popen[bytes]":
    """Start `mastermind` on these three files. A `fresh` process imports everything itself."""
    words, variables = list(map(str, arguments)), {**os.environ, **(environment or {})}
    if CAN_FORK and not fresh:
        return Forked(words, streams, variables)
    with streams[0].open("rb") as given, streams[1].open("ab") as out, streams[2].open("ab") as err:
        command = [sys.executable, "-m", "mastermind", *words]
        return subprocess.Popen(command, stdin=given, stdout=out, stderr=err, env=variables)
