"""The coach's findings and a player's statistics as JSON, for `--json` and for the API alike."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING, cast

from mastermind.game.board import Board
from mastermind.game.errors import NoCodeFits
from mastermind.session import api_types

if TYPE_CHECKING:
    from mastermind.coach.review import Rated


def solution(board: Board, solver: str) -> api_types.Solution:
    from mastermind.coach.advice import advise
    from mastermind.coach.contradictions import diagnose

    try:
        advice = advise(board, solver)
    except NoCodeFits:
        found = diagnose(board)
        return {
            **_NO_SOLUTION,
            "sentence": found.sentence,
            "suspects": list(found.suspects),
            "together": list(found.together),
            "proved": found.proved,
            "corrections": [
                [{"row": row, "exact": exact, "near": near} for row, (exact, near) in each.changes]
                for each in found.corrections
            ],
            "offers": [each.sentence for each in found.corrections],
        }
    return {
        **_NO_SOLUTION,
        "remaining": advice.remaining,
        "guess": advice.guess,
        "possible": advice.possible,
        "sentence": advice.sentence,
        "worst": advice.worst,
        "codes": list(advice.codes),
        "sampled": advice.sampled,
    }


_NO_SOLUTION = api_types.Solution(
    remaining=0,
    guess=None,
    possible=False,
    sentence="",
    worst=0,
    codes=[],
    sampled=False,
    suspects=[],
    together=[],
    proved=True,
    corrections=[],
    offers=[],
)


def review(rows: Sequence["Rated"]) -> api_types.Review:
    from mastermind.coach.review import costliest, summary

    worst = costliest(rows)
    return {
        "turns": [cast(api_types.Rated, {**asdict(row), "sentence": row.sentence}) for row in rows],
        "summary": summary(rows),
        "costliest": worst.turn if worst else None,
    }
