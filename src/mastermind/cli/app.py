"""The command table and the entry point."""

from collections.abc import Callable
from typing import Annotated

import typer

from mastermind.cli import coaching, history, playing, rooms, serving, strategy
from mastermind.cli.modes import command_of
from mastermind.cli.options import Assist, Common, Seed, with_common
from mastermind.cli.running import new_app, run
from mastermind.session.modes import OFFERED, guesser

app = new_app()


def _group(panel: str, *commands: Callable[..., None]) -> None:
    for command in commands:
        app.command(command.__name__.rstrip("_"), rich_help_panel=panel)(with_common(command))


_MODES = {mode: command_of(mode) for mode in OFFERED}

_group("Play", *(_MODES[mode] for mode in OFFERED if not mode.shared), playing.resume)
_group("Coach and engine", coaching.solve, coaching.review, strategy.strategy)
_group("Other screens", serving.web, playing.desktop)
_group("Online", *(_MODES[mode] for mode in OFFERED if mode.shared), rooms.join, serving.serve)
_group("History", history.stats, history.export, history.import_)


@app.callback(invoke_without_command=True)
@with_common
def root(
    common: Common,
    context: typer.Context,
    seed: Seed = None,
    assist: Assist = False,
    version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False,
) -> None:
    """Mastermind: break the code. With no command, a game starts."""
    if version:
        from importlib import metadata

        print(f"mastermind {metadata.version('mastermind-suite')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        _MODES[guesser.MODE](common, seed=seed, assist=assist)
    elif seed is not None or assist:
        raise typer.BadParameter("Put --seed and --assist after the command's name.")


def main() -> None:
    run(app, "mastermind")
