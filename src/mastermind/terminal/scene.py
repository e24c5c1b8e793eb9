"""What a screen is asked to show."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple, Protocol

from mastermind.game.views import View

ROWS_SHOWN = 6


class Tone(Enum):
    INFO = auto()
    GOOD = auto()
    BAD = auto()
    QUIET = auto()
    TROUBLE = auto()  # a fault outside the game; plain output sends it to standard error


class Note(NamedTuple):
    text: str
    tone: Tone = Tone.INFO


@dataclass(frozen=True, slots=True)
class Scene:
    """One board a seat. `commands` are the words that the prompt takes."""

    views: Sequence[View]
    heading: str = ""
    commands: Sequence[str] = ()
    unsaved: bool = False


class Screen(Protocol):
    def show(self, scene: Scene, notes: Sequence[Note]) -> None:
        """The board, before a prompt."""

    def watch(self, scene: Scene, notes: Sequence[Note]) -> None:
        """The board, after a round that asks nothing of the player."""

    def finish(self, scene: Scene, notes: Sequence[Note]) -> None:
        """The end of a match."""

    def history(self, view: View) -> None:
        """Every row, however many."""

    def say(self, *notes: Note) -> None:
        """Lines below whatever is there."""

    def clear(self) -> None:
        """Make room for something new."""
