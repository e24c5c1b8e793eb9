"""What both commands do around their work."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import typer
from typer.core import TyperGroup

from mastermind.engine import compiling
from mastermind.game.errors import MastermindError
from mastermind.ui.terminal.keyboard import Leaving, printable


def new_app(group: type[TyperGroup] | None = None) -> typer.Typer:
    return typer.Typer(
        cls=group,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )


@contextmanager
def naming_early_ends() -> Iterator[None]:
    """Report data that ends early. Typer takes every `EOFError` for Ctrl-D, and says "Aborted."."""
    try:
        yield
    except Leaving:
        raise
    except EOFError as error:
        raise MastermindError(f"A file or a connection ended early: {error!r}") from error


def run(app: typer.Typer, name: str) -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a name that the console cannot encode
    compiling.listeners.append(lambda: print(compiling.NOTICE, file=sys.stderr, flush=True))
    try:
        app(prog_name=name)
    except MastermindError as error:
        sys.exit(printable(str(error)))  # it may quote a server or a file
