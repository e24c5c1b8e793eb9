"""Writing a player's finished games as versioned JSON. docs/history.md has the format."""

import json
from collections.abc import Iterable
from dataclasses import asdict
from typing import Any, TextIO

from mastermind.engine.solvers import NamedSolver
from mastermind.game.progress import Outcome
from mastermind.session.clock import timestamp
from mastermind.session.game import Game
from mastermind.session.records import move_to_data, setup_extras

FORMAT = "mastermind-history"
VERSION = 1  # a field can be added without a new version, since a reader passes over unknown ones
MAX_BYTES = 256 * 2**20


def write(out: TextIO, finished: Iterable[Game], player: int) -> int:
    """Write an export with one game a line, and return how many there are."""
    out.write(f'{{"format": "{FORMAT}", "version": {VERSION}, "games": [')
    number = 0
    for number, game in enumerate(finished, 1):
        out.write(",\n" if number > 1 else "\n")
        out.write(json.dumps(_record(game, player), separators=(",", ":")))
    out.write("\n]}\n")
    return number


def _record(game: Game, player: int) -> dict[str, Any]:
    setup = game.match.setup
    seats = [
        {"name": seat.name}
        | ({"solver": seat.solver.name} if isinstance(seat.solver, NamedSolver) else {})
        | ({"mine": True} if holder == player and progress.outcome is not Outcome.LEFT else {})
        for seat, holder, progress in zip(
            game.match.seats, game.players, game.match.progress, strict=True
        )
    ]
    optional = {
        **setup_extras(setup),
        "series": game.series,
        "day": game.day and game.day.isoformat(),
        "late": game.late,
    }
    return {
        "uid": game.uid,
        "mode": game.mode,
        "started": timestamp(game.created_at),
        "ended": timestamp(game.updated_at),
        "rules": asdict(setup.rules),
        "secret": setup.secret,
        **{name: value for name, value in optional.items() if value},
        "seats": seats,
        "moves": [{**move_to_data(move), "at": timestamp(move.at)} for move in game.match.moves],
    }
