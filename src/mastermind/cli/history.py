"""The commands about past games."""

import json
import sys
from contextlib import closing, nullcontext
from pathlib import Path
from typing import Annotated

import typer

from mastermind.cli.files import STANDARD, FileError, read_bytes, replacing
from mastermind.cli.options import Common, Json
from mastermind.game.daily import today
from mastermind.game.wording import board_name, count
from mastermind.session.errors import BadArchive
from mastermind.session.game import LOCAL_PLAYER
from mastermind.session.jsontext import BadJson
from mastermind.store.history import History

File = Annotated[Path, typer.Argument(metavar="FILE", help="A path, or - for a pipe.")]


def stats(common: Common, as_json: Json = False) -> None:
    """Show your results, over all boards or on the one named."""
    from mastermind.session import statistics

    only = common.only
    with closing(History()) as history:
        report = statistics.report(history, LOCAL_PLAYER, only, today())
    if as_json:
        print(json.dumps(report.as_json()))
        return
    from mastermind.ui.terminal.device import bar_block, output
    from mastermind.ui.terminal.stats import stats_notes

    board = board_name(only) if only else None
    output(common.plain).say(*stats_notes(report, board, bar_block(common.plain)))


def export(common: Common, file: File) -> None:
    """Write your finished games to a JSON file."""
    with closing(History()) as history:
        if file.resolve() == history.path.resolve():
            raise FileError(f"{file} is the history itself. Name another file.")
        with nullcontext(sys.stdout) if file == STANDARD else replacing(file) as out:
            number = history.export(out, common.only)
    if file != STANDARD:
        print(f"Exported {count(number, 'game')} to {file}.")


def import_(common: Common, file: File) -> None:
    """Add the games of an export to your history."""
    from mastermind.session.export import MAX_BYTES

    data = read_bytes(file, MAX_BYTES)
    with closing(History()) as history:
        try:
            imported = history.import_games(data, common.only)
        except (BadArchive, BadJson) as error:
            raise FileError(f"Nothing was imported from {file}. {error}") from error
    print(f"Imported {count(imported['added'], 'game')}; {imported['known']:,} already here.")
