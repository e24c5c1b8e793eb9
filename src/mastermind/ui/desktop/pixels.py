"""This module draws the pixel artwork: a 5x7 typeface, pegs and score pegs."""

from functools import cache

from PySide6.QtCore import QPoint, QRect
from PySide6.QtGui import QColor, QIcon, QPainter, QPen, QPixmap, QPolygon

from mastermind.game.colors import COLOR_OF
from mastermind.game.scoring import Score
from mastermind.ui.desktop.theme import DARK, LIGHT, current

_FACE = {
    "0": ".###. #...# #...# #...# #...# #...# .###.",
    "1": "..#.. .##.. #.#.. ..#.. ..#.. ..#.. #####",
    "2": "####. ....# ....# .###. #.... #.... #####",
    "3": "####. ....# ....# .###. ....# ....# ####.",
    "4": "#...# #...# #...# .#### ....# ....# ....#",
    "5": "##### #.... #.... ####. ....# ....# ####.",
    "6": ".###. #.... #.... ####. #...# #...# .###.",
    "7": "##### ....# ....# ...#. ..#.. ..#.. ..#..",
    "8": ".###. #...# #...# .###. #...# #...# .###.",
    "9": ".###. #...# #...# .#### ....# ....# .###.",
    "?": "####. ....# ....# ..##. ..#.. ..... ..#..",
    "A": ".###. #...# #...# ##### #...# #...# #...#",
    "B": "####. #...# #...# ####. #...# #...# ####.",
    "C": ".#### #.... #.... #.... #.... #.... .####",
    "D": "####. #...# #...# #...# #...# #...# ####.",
    "E": "##### #.... #.... ####. #.... #.... #####",
    "F": "##### #.... #.... ####. #.... #.... #....",
    "G": ".#### #.... #.... #..## #...# #...# .####",
    "H": "#...# #...# #...# ##### #...# #...# #...#",
    "I": "##### ..#.. ..#.. ..#.. ..#.. ..#.. #####",
    "J": "..### ....# ....# ....# ....# #...# .###.",
    "M": "#...# ##.## #.#.# #.#.# #...# #...# #...#",
    "N": "#...# ##..# #.#.# #..## #...# #...# #...#",
    "R": "####. #...# #...# ####. #..#. #...# #...#",
    "S": ".#### #.... #.... .###. ....# ....# ####.",
    "T": "##### ..#.. ..#.. ..#.. ..#.. ..#.. ..#..",
    "LOCKED": "..... .###. .#.#. ##### ##.## ##### .....",
    "UNLOCKED": ".###. .#.#. .#... ##### #...# ##### .....",
}
TRAY = "#8e9a6e"  # black and white both show on it, in either theme
TINT = 0.62  # of a peg's colour; the rest is the screen's olive


def letter(
    painter: QPainter, char: str, x: int, y: int, dot: int, color: str, gap: int = 0
) -> None:
    ink = QColor(color)
    for row, line in enumerate(_FACE[char.upper()].split()):
        for column, mark in enumerate(line):
            if mark == "#":
                painter.fillRect(x + column * dot, y + row * dot, dot - gap, dot - gap, ink)


def frame(painter: QPainter, box: QRect, fill: QColor | str, edge: str, width: int = 2) -> None:
    painter.fillRect(box, QColor(edge))
    painter.fillRect(box.adjusted(width, width, -width, -width), QColor(fill))


def peg(painter: QPainter, box: QRect, symbol: str, *, struck: bool = False) -> None:
    """Draw a symbol, `?` for a hidden peg, or nothing for a hole. A `struck` one is crossed out."""
    picture = _peg(symbol, box.width(), painter.device().devicePixelRatio(), current() is DARK)
    if struck:
        painter.setOpacity(0.3)
    painter.drawPixmap(box.topLeft(), picture)
    if struck:
        painter.setOpacity(1)
        painter.setPen(QPen(QColor(current().ink), 2))
        painter.drawLine(box.bottomLeft(), box.topRight())


@cache
def _peg(symbol: str, size: int, ratio: float, dark: bool) -> QPixmap:
    """Render a peg in the screen's own pixels, which fractional scaling would otherwise blur."""
    theme, side = DARK if dark else LIGHT, round(size * ratio)
    box, edge, dot = QRect(0, 0, side, side), max(1, side // 16), max(1, side // 11)
    picture = QPixmap(side, side)
    with QPainter(picture) as painter:
        if color := COLOR_OF.get(symbol):
            frame(painter, box, _tinted(color.fill), theme.ink, edge)
            ink = DARK.ground if color.ink == "#000000" else "#f2f5e0"
        else:
            fill, border = (theme.ink, theme.ink) if symbol else (theme.screen, theme.faint)
            frame(painter, box, fill, border, edge)
            ink = theme.screen
        if symbol:
            letter(painter, symbol, (side - 5 * dot) // 2, (side - 7 * dot) // 2, dot, ink)
    picture.setDevicePixelRatio(ratio)
    return picture


def _tinted(fill: str) -> QColor:
    own, olive = QColor(fill), QColor("#66734a")
    parts = ((own.red(), olive.red()), (own.green(), olive.green()), (own.blue(), olive.blue()))
    return QColor(*(round(a * TINT + b * (1 - TINT)) for a, b in parts))


def marks_width(pegs: int, size: int) -> int:
    return (pegs + 1) // 2 * (size // 2 + 1)


def marks(painter: QPainter, corner: QPoint, size: int, pegs: int, score: Score) -> None:
    """Draw a score in two lines: a black square for each exact, a white diamond for each near."""
    step, across = size // 2 + 1, (pegs + 1) // 2
    painter.fillRect(corner.x() - 2, corner.y() - 1, across * step + 1, 2 * step, QColor(TRAY))
    for index in range(pegs):
        box = QRect(
            corner.x() + index % across * step,
            corner.y() + 1 + index // across * step,
            step - 3,
            step - 3,
        )
        middle, reach = box.center(), box.width() // 2
        if index < score.exact:
            painter.fillRect(box, QColor(DARK.ground))
        elif index < score.exact + score.near:
            painter.setPen(QColor(DARK.ground))
            painter.setBrush(QColor("#f2f5e0"))
            corners = ((0, -reach), (reach, 0), (0, reach), (-reach, 0))
            painter.drawPolygon(QPolygon([middle + QPoint(*each) for each in corners]))
        else:
            painter.fillRect(middle.x(), middle.y(), 2, 2, QColor(DARK.faint))


def icon() -> QIcon:
    picture = QPixmap(64, 64)
    with QPainter(picture) as painter:
        frame(painter, picture.rect(), LIGHT.screen, LIGHT.ink, 4)
        letter(painter, "M", 17, 11, 6, LIGHT.ink)
    return QIcon(picture)
