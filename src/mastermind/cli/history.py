"""The commands about past games."""

import json
import sys
from contextlib import closing, nullcontext
from pathlib import Path
from typing import Annotated

import typer

from mastermind.cli.files import STANDARD, FileError, read_bytes, replacing
from mastermind.cli.options import Common, Json
from mastermind.game.wording import board_name, count
from mastermind.service.history import History
from mastermind.session.jsontext import BadJson

File = Annotated[Path, typer.Argument(metavar="FILE", help="A path, or - for a pipe.")]


def stats(common: Common, as_json: Json = False) -> None:
    """Show your results, over all boards or on the one named."""
    only = common.only
    with closing(History()) as history:
        report = history.stats(only)
    if as_json:
        from mastermind.service.reports import statistics

        print(json.dumps(statistics(report)))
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
    from mastermind.service.archive import MAX_BYTES, BadArchive

    data = read_bytes(file, MAX_BYTES)
    with closing(History()) as history:
        try:
            added, known = history.import_games(data, common.only)
        except (BadArchive, BadJson) as error:
            raise FileError(f"Nothing was imported from {file}. {error}") from error
    print(f"Imported {count(added, 'game')}; {known:,} already here.")
