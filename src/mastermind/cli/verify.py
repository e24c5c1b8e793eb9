"""The command that checks a strategy file."""

import json
from pathlib import Path
from typing import Annotated

import typer

from mastermind.cli.files import read_bytes
from mastermind.cli.options import Common, Json
from mastermind.game.errors import MastermindError
from mastermind.game.wording import board_name, count


def verify(
    common: Common,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="As strategy --output writes it.")],
    as_json: Json = False,
) -> None:
    """Replay a strategy file against every secret.

    The board flags are for an older file, which does not state its rules.
    """
    from mastermind.game import verifier
    from mastermind.game.strategy_file import MAX_BYTES, position_name, read_strategy

    saved = read_strategy(read_bytes(file, MAX_BYTES), str(file), common.only, common.rules)
    verdict, board = verifier.verify(saved), saved.board
    secrets = f"{count(verdict.secrets, 'secret')} of {board_name(board.rules)}"
    if board.turns:
        secrets += f" {position_name(board.turns, board.rules)}"
    if as_json:
        fields = ("secrets", "total", "worst", "missed")
        print(json.dumps({field: getattr(verdict, field) for field in fields}))
    if verdict.first_miss:
        secret, turns = verdict.first_miss
        guess = "guess that fits" if board.rules.strict else "guess"
        raise MastermindError(
            f"The strategy misses {verdict.missed:,} of the {secrets}. "
            f"For {board.rules.spell(secret)}, it has no {guess} "
            f"{position_name(turns, board.rules)}."
        )
    if not as_json:
        print(f"The strategy breaks all {secrets}.")
        print(f"Total: {count(verdict.total, 'guess')}\nWorst: {verdict.worst}")
