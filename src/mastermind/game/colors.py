"""The colour of each symbol."""

from typing import NamedTuple

from mastermind.game.rules import LETTERS


class Color(NamedTuple):
    """How a peg is painted: in the colour `fill`, with its label in the colour `ink`."""

    name: str
    fill: str
    ink: str


_COLORS = (
    Color("red", "#d12f2f", "#ffffff"),
    Color("green", "#3fb950", "#000000"),
    Color("yellow", "#f5d833", "#000000"),
    Color("blue", "#2563eb", "#ffffff"),
    Color("orange", "#fb8c2b", "#000000"),
    Color("brown", "#87552b", "#ffffff"),
    Color("white", "#e4e4e4", "#000000"),
    Color("black", "#3a3a3a", "#ffffff"),
    Color("purple", "#9340d9", "#ffffff"),
    Color("teal", "#22b8b0", "#000000"),
)
COLOR_OF = dict(zip("1234567890" + LETTERS, _COLORS * 2, strict=True))
