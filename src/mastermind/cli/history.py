"""The commands about past games."""

import json
from contextlib import closing

from mastermind.cli.options import Common, Json
from mastermind.game.wording import board_name
from mastermind.service.history import History
from mastermind.service.stats import Stats


def _as_json(stats: Stats) -> dict[str, object]:
    return {
        "played": stats.played,
        "won": stats.won,
        "best": stats.best,
        "recent": stats.recent,
        "histogram": stats.histogram,
    }


def stats(common: Common, as_json: Json = False) -> None:
    """Show your results, over all boards or on the one named."""
    only = common.only
    with closing(History()) as history:
        report = history.stats(only)
    if as_json:
        presets = {name: _as_json(each) for name, each in report.presets.items()}
        print(json.dumps({**_as_json(report.overall), "presets": presets}))
        return
    from mastermind.terminal.device import bar_block, output
    from mastermind.terminal.stats import stats_notes

    board = board_name(only) if only else None
    output(common.plain).say(*stats_notes(report, board, bar_block(common.plain)))
