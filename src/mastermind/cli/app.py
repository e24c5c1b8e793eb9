"""The command table and the entry point."""

import io
import sys
from collections.abc import Callable
from typing import Annotated

import typer

from mastermind.cli import history, playing, solving
from mastermind.cli.options import Common, Seed, with_common
from mastermind.engine import compiling
from mastermind.game.errors import MastermindError

app = typer.Typer(
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _group(panel: str, *commands: Callable[..., None]) -> None:
    for command in commands:
        app.command(rich_help_panel=panel)(with_common(command))


_group("Play", playing.play, playing.maker, playing.race, playing.duel, playing.resume)
_group("Solve", solving.strategy)
_group("History", history.stats)


@app.callback(invoke_without_command=True)
@with_common
def root(
    common: Common,
    context: typer.Context,
    seed: Seed = None,
    version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False,
) -> None:
    """Mastermind: break the code. With no command, a game starts."""
    if version:
        from importlib import metadata

        print(f"mastermind {metadata.version('mastermind-suite')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        playing.play(common, seed)
    elif seed is not None:
        raise typer.BadParameter("Put it after the command's name.", param_hint="--seed")


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a name that the console cannot encode
    compiling.listeners.append(lambda: print(compiling.NOTICE, file=sys.stderr, flush=True))
    try:
        app(prog_name="mastermind")
    except MastermindError as error:
        sys.exit(str(error))
