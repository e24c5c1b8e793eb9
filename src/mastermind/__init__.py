"""Mastermind as a library. These names are the public surface; see docs/library.md."""

from mastermind.engine.solvers import solver
from mastermind.game.board import Board, Solver, Turn
from mastermind.game.errors import MastermindError
from mastermind.game.library import new_game, play_out
from mastermind.game.match import Match
from mastermind.game.rules import PRESETS, Rules
from mastermind.game.scoring import Score, score
from mastermind.game.views import View

__all__ = [
    "PRESETS",
    "Board",
    "MastermindError",
    "Match",
    "Rules",
    "Score",
    "Solver",
    "Turn",
    "View",
    "new_game",
    "play_out",
    "score",
    "solver",
]
