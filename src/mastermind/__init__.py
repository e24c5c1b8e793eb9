"""Mastermind as a library. These names are the public surface; see docs/library.md."""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING

from mastermind.engine.solvers import solver
from mastermind.game.board import Board, Solver, Turn
from mastermind.game.errors import MastermindError
from mastermind.game.library import new_game, play_out
from mastermind.game.match import Match
from mastermind.game.rules import PRESETS, Rules
from mastermind.game.scoring import Score, score
from mastermind.game.views import View

# These names load on first use, since a game starts without NumPy.
_LAZY = {
    "Position": "engine.position",
    "Rated": "coach.ratings",
    "Tree": "engine.tree",
    "Value": "engine.value",
    "evaluate": "engine.evaluation",
    "guess_cost": "engine.own_heuristics",
    "part_cost": "engine.own_heuristics",
    "review": "coach.review",
}

if TYPE_CHECKING:
    from mastermind.coach.ratings import Rated
    from mastermind.coach.review import review
    from mastermind.engine.evaluation import evaluate
    from mastermind.engine.own_heuristics import guess_cost, part_cost
    from mastermind.engine.position import Position
    from mastermind.engine.tree import Tree
    from mastermind.engine.value import Value
else:  # hidden from a type checker, which would otherwise accept any misspelt name

    def __getattr__(name: str) -> object:
        if name not in _LAZY:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(_import_module(f"{__name__}.{_LAZY[name]}"), name)

    def __dir__() -> list[str]:
        return [*globals(), *_LAZY]


__all__ = [
    "PRESETS",
    "Board",
    "MastermindError",
    "Match",
    "Position",
    "Rated",
    "Rules",
    "Score",
    "Solver",
    "Tree",
    "Turn",
    "Value",
    "View",
    "evaluate",
    "guess_cost",
    "new_game",
    "part_cost",
    "play_out",
    "review",
    "score",
    "solver",
]
