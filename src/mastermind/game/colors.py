"""How the pegs of a board are painted and labelled."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import zip_longest
from typing import NamedTuple

from mastermind.game.rules import LETTERS, Rules
from mastermind.game.symbols import is_one_character


class Color(NamedTuple):
    """How a peg is painted: in the colour `fill`, with its label in the colour `ink`."""

    name: str
    fill: str
    ink: str


class Paint(NamedTuple):
    """The peg of one `symbol`: its `name` as written, a short `label`, and its colour."""

    symbol: str
    name: str
    label: str
    color: str
    fill: str
    ink: str


_WHITE, _BLACK = "#ffffff", "#000000"
# Each colour's other names: in German, French, Spanish, Italian, Portuguese, Dutch, Russian,
# Chinese and Japanese, without accents; and as emoji.
_OTHER_NAMES = {
    Color("red", "#d12f2f", _WHITE): "rot rouge rojo rosso vermelho rood красный 红 紅 赤 🔴 🟥 ❤",
    Color("green", "#3fb950", _BLACK): "grun gruen vert verde groen зелёный 绿 綠 緑 🟢 🟩 💚",
    Color("yellow", "#f5d833", _BLACK): "gelb jaune amarillo giallo amarelo geel жёлтый 黄 黃 "
    "🟡 🟨 💛",
    Color("blue", "#2563eb", _WHITE): "blau bleu azul blu blauw синий 蓝 藍 青 🔵 🟦 💙",
    Color("orange", "#fb8c2b", _BLACK): "naranja arancione laranja oranje оранжевый 橙 🟠 🟧 🧡",
    Color("brown", "#87552b", _WHITE): "braun brun marron marrone marrom castanho bruin "
    "коричневый 棕 茶 🟤 🟫 🤎",
    Color("white", "#e4e4e4", _BLACK): "weiss blanc blanco bianco branco wit белый 白 ⚪ ⬜ 🤍",
    Color("black", "#3a3a3a", _WHITE): "schwarz noir negro nero preto zwart чёрный 黑 黒 ⚫ ⬛ 🖤",
    Color("purple", "#9340d9", _WHITE): "violet violett lila morado violeta viola roxo paars "
    "фиолетовый 紫 🟣 🟪 💜",
    Color("teal", "#22b8b0", _BLACK): "turquoise turkis turquesa turchese бирюзовый",
    Color("pink", "#f9a0c8", _BLACK): "rosa rose roze розовый 粉 粉红 桃 ピンク 🩷",
    Color("grey", "#8b9099", _BLACK): "gray silver grau gris grigio cinza grijs серый 灰 🩶",
    Color("cyan", "#7fdcf7", _BLACK): "aqua lightblue hellblau cian celeste azzurro голубой 水 🩵",
    Color("magenta", "#c2188b", _WHITE): "fuchsia fucsia",
    Color("lime", "#b5ec5a", _BLACK): "lightgreen hellgrun",
    Color("navy", "#1b2f7a", _WHITE): "darkblue dunkelblau 紺",
}
COLORS = tuple(_OTHER_NAMES)  # those of the symbols 1 to 9 and 0, then those that only a name gets
_COLOR_OF = dict(zip("1234567890" + LETTERS, COLORS[:10] * 2, strict=True))
_INITIALS = {
    "r": "red", "g": "green", "y": "yellow", "b": "blue", "o": "orange", "w": "white",
    "k": "black", "p": "purple", "t": "teal", "c": "cyan", "m": "magenta",
}  # fmt: skip


def _plain(name: str) -> str:
    """A colour's name without case, accents, or the 色 that means "colour"."""
    letters = unicodedata.normalize("NFKD", name.casefold()).removesuffix("色")
    return "".join(each for each in letters if unicodedata.category(each)[0] in "LNS")


_NAMED = {
    _plain(name): color
    for color, others in _OTHER_NAMES.items()
    for name in (color.name, *others.split())
}


def color_named(name: str) -> Color | None:
    """The colour that a word or an emoji stands for, if it is a known one."""
    return _NAMED.get(_plain(name))


@lru_cache(maxsize=256)
def palette(rules: Rules) -> tuple[Paint, ...]:
    """The peg of each symbol of the alphabet, in order. No two share a colour or a label."""
    colors = _colors(rules.symbols) if rules.symbols else [_COLOR_OF[s] for s in rules.alphabet]
    # A red disc on a red peg would leave only the colour to tell it by, so it gets a letter.
    labelled = [
        color.name if _is_swatch(name) and color.name not in rules.names else name
        for name, color in zip(rules.names, colors, strict=True)
    ]
    pegs = zip(rules.alphabet, rules.names, _labels(labelled), colors, strict=True)
    return tuple(Paint(symbol, name, label, *color) for symbol, name, label, color in pegs)


def _is_swatch(name: str) -> bool:
    """Whether a name is an emoji that stands for a colour."""
    return unicodedata.category(name[0]) in ("So", "Cn") and color_named(name) is not None


def _colors(names: Sequence[str]) -> list[Color]:
    """Give a known name its colour, and the other names the colours that are left.

    A letter is an initial only if most of the names are: the B of A,B,C,D,E,F is not blue.
    """
    words = [_plain(name) for name in names]
    if 2 * sum(word in _INITIALS for word in words) > len(words):
        words = [_INITIALS.get(word, word) for word in words]
    known = [_NAMED.get(word) for word in words]
    unused = (color for color in COLORS if color not in known)
    return [
        color if color and color not in known[:at] else next(unused)
        for at, color in enumerate(known)
    ]


def _labels(names: Sequence[str]) -> list[str]:
    """Label each name with the first of its short forms that no other wants: R, Br, Bk, Be."""
    labels = {name: name for name in names if _is_short(name)}
    forms = {name: _short_forms(name) for name in names if name not in labels}
    for choices in zip_longest(*forms.values(), fillvalue=""):
        wanted = {name: form for name, form in zip(forms, choices, strict=True) if form} | labels
        uses = Counter(form.casefold() for form in wanted.values())
        labels |= {name: form for name, form in wanted.items() if uses[form.casefold()] == 1}
    return [labels.get(name, f"#{at}") for at, name in enumerate(names)]


def _is_short(name: str) -> bool:
    return is_one_character(name) or (name.isdigit() and len(name) == 2)


def _short_forms(name: str) -> list[str]:
    """The labels of one or two characters that could stand for a name, the clearest first."""
    first, *rest = _characters(name)
    first = first.upper()[: len(first)]
    return [first, *(first + second for second in (*rest[:1], *reversed(rest)))]


def _characters(name: str) -> list[str]:
    """Split a name into what a reader takes for characters, such as a letter with its accent."""
    characters: list[str] = []
    for each in name:
        if characters and is_one_character(characters[-1] + each):
            characters[-1] += each
        else:
            characters.append(each)
    return characters
