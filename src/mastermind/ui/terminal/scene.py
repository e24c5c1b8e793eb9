"""What a screen is asked to show."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import TYPE_CHECKING, NamedTuple, Protocol

from mastermind.game.board import Board
from mastermind.game.views import View

if TYPE_CHECKING:
    from mastermind.coach.ratings import Rated

ROWS_SHOWN = 6


class Tone(Enum):
    INFO = auto()
    GOOD = auto()
    BAD = auto()
    WARNING = auto()
    QUIET = auto()
    TROUBLE = auto()  # a fault outside the game; plain output sends it to standard error


class Note(NamedTuple):
    text: str
    tone: Tone = Tone.INFO


@dataclass(frozen=True, slots=True)
class Scene:
    """One board a seat. `commands` are the words that the prompt takes.

    `left` counts the codes after each row of the first board, when the player wants that.
    `hints` are those so far, oldest first. A finished game has a `headline`.
    """

    views: Sequence[View]
    heading: str = ""
    commands: Sequence[str] = ()
    unsaved: bool = False
    left: Sequence[int] | None = None
    hints: Sequence[str] = ()
    headline: str | None = None


class Screen(Protocol):
    def show(self, scene: Scene, notes: Sequence[Note]) -> None:
        """The board, before a prompt."""

    def watch(self, scene: Scene, notes: Sequence[Note]) -> None:
        """The board, after a round that asks nothing of the player."""

    def finish(self, scene: Scene, notes: Sequence[Note]) -> None:
        """The end of a match."""

    def history(self, board: Board) -> None:
        """Every row, however many."""

    def rated(self, board: Board, row: "Rated") -> None:
        """One row of a review."""

    def say(self, *notes: Note) -> None:
        """Lines below whatever is there."""

    def clear(self) -> None:
        """Make room for something new."""
