"""This module draws the pixel artwork: a 5x7 typeface, pegs and score pegs."""

from functools import lru_cache

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QColor, QFontMetrics, QIcon, QPainter, QPen, QPixmap, QPolygon

from mastermind.game.colors import Paint, palette
from mastermind.game.rules import BLANK, Rules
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
    "K": "#...# #..#. #.#.. ##... #.#.. #..#. #...#",
    "L": "#.... #.... #.... #.... #.... #.... #####",
    "M": "#...# ##.## #.#.# #.#.# #...# #...# #...#",
    "N": "#...# ##..# #.#.# #..## #...# #...# #...#",
    "O": ".###. #...# #...# #...# #...# #...# .###.",
    "P": "####. #...# #...# ####. #.... #.... #....",
    "Q": ".###. #...# #...# #...# #.#.# #..#. .##.#",
    "R": "####. #...# #...# ####. #..#. #...# #...#",
    "S": ".#### #.... #.... .###. ....# ....# ####.",
    "T": "##### ..#.. ..#.. ..#.. ..#.. ..#.. ..#..",
    "U": "#...# #...# #...# #...# #...# #...# .###.",
    "V": "#...# #...# #...# #...# #...# .#.#. ..#..",
    "W": "#...# #...# #...# #.#.# #.#.# ##.## #...#",
    "X": "#...# #...# .#.#. ..#.. .#.#. #...# #...#",
    "Y": "#...# #...# .#.#. ..#.. ..#.. ..#.. ..#..",
    "Z": "##### ....# ...#. ..#.. .#... #.... #####",
    "_": "..... ..... ..... ..... ..... ..... #####",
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


def paint_of(rules: Rules, symbol: str) -> Paint | str:
    """Look up what `peg` draws for a symbol of this board."""
    return next((paint for paint in palette(rules) if paint.symbol == symbol), symbol)


def peg(painter: QPainter, box: QRect, paint: Paint | str, *, struck: bool = False) -> None:
    """Draw a peg, `?` for a hidden one, a blank, or a hole. A `struck` one is crossed out."""
    picture = _peg(paint, box.width(), painter.device().devicePixelRatio(), current() is DARK)
    if struck:
        painter.setOpacity(0.3)
    painter.drawPixmap(box.topLeft(), picture)
    if struck:
        painter.setOpacity(1)
        painter.setPen(QPen(QColor(current().ink), 2))
        painter.drawLine(box.bottomLeft(), box.topRight())


@lru_cache(maxsize=1024)
def _peg(paint: Paint | str, size: int, ratio: float, dark: bool) -> QPixmap:
    """Render a peg in the screen's own pixels, which fractional scaling would otherwise blur."""
    theme, side = DARK if dark else LIGHT, round(size * ratio)
    box, edge = QRect(0, 0, side, side), max(1, side // 16)
    picture = QPixmap(side, side)
    with QPainter(picture) as painter:
        if isinstance(paint, Paint):
            frame(painter, box, _tinted(paint.fill), theme.ink, edge)
            _label(painter, side, paint.label, DARK.ground if paint.ink == "#000000" else "#f2f5e0")
        elif paint in ("", BLANK):
            frame(painter, box, theme.screen, theme.ink if paint else theme.faint, edge)
            _label(painter, side, paint, theme.ink)
        else:
            painter.fillRect(box, QColor(theme.ink))
            _label(painter, side, paint, theme.screen)
    picture.setDevicePixelRatio(ratio)
    return picture


def _label(painter: QPainter, side: int, text: str, ink: str) -> None:
    """Write on a peg: in our typeface if it has the characters, and else in the system's."""
    if all(char.upper() in _FACE for char in text):
        across = 6 * len(text) - 1
        dot = max(1, side // max(11, across + 3))
        left, top = (side - across * dot) // 2, (side - 7 * dot) // 2
        for at, char in enumerate(text):
            letter(painter, char, left + 6 * dot * at, top, dot, ink)
        return
    font = painter.font()
    font.setBold(True)
    font.setPixelSize(side * 3 // 5)
    if (width := QFontMetrics(font).horizontalAdvance(text)) > side * 4 // 5:
        font.setPixelSize(max(1, font.pixelSize() * (side * 4 // 5) // width))
    painter.setFont(font)
    painter.setPen(QColor(ink))
    painter.drawText(QRect(0, 0, side, side), Qt.AlignmentFlag.AlignCenter, text)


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
