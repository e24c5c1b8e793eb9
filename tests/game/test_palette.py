"""The colour and the label of each peg of a player's own set."""

import pytest

from mastermind.game.colors import COLORS, palette
from mastermind.game.rules import PRESETS, choose_rules


def painted(symbols, field):
    return " ".join(getattr(p, field) for p in palette(choose_rules(symbols=symbols.split(","))))


def luminance(color):
    parts = [int(color[at : at + 2], 16) / 255 for at in (1, 3, 5)]
    linear = [p / 12.92 if p <= 0.04045 else ((p + 0.055) / 1.055) ** 2.4 for p in parts]
    return sum(weight * p for weight, p in zip((0.2126, 0.7152, 0.0722), linear, strict=True))


def test_a_board_without_names_is_labelled_with_its_symbols():
    first = palette(PRESETS["numerical"])[:3]
    assert [each[:4] for each in first] == [
        ("0", "0", "0", "teal"),
        ("1", "1", "1", "red"),
        ("2", "2", "2", "green"),
    ]


@pytest.mark.parametrize(
    ("symbols", "colors"),
    [
        ("pink,Green,GRAY,LightBlue", "pink green grey cyan"),
        ("Weiß,grün,rosa,marrón,жёлтый,蓝色", "white green pink brown yellow blue"),
        ("🟣,❤️,⚪,🟦", "purple red white blue"),
        ("W,K,Y,X", "white black yellow red"),
        ("Z,B,X,C,V", "red green yellow blue orange"),
        ("cat,red,dog,green", "yellow red blue green"),
        ("violet,purple,red", "purple green red"),
    ],
)
def test_a_known_name_has_its_colour_and_the_others_have_unused_ones(symbols, colors):
    assert painted(symbols, "color") == colors


@pytest.mark.parametrize(
    ("symbols", "labels"),
    [
        ("red,blue,black,brown,green,grey", "R Be Bk Br Gn Gy"),
        ("हरा,नीला,ßx", "ह नी S"),
        ("🐱,红色,10,11", "🐱 红 10 11"),
        ("🔴,🟢,🔵,⚫", "R G Be Bk"),
        ("r,red,rose", "r Re Ro"),
    ],
)
def test_a_label_is_short_and_tells_the_names_apart(symbols, labels):
    assert painted(symbols, "label") == labels


def test_names_that_differ_only_in_length_still_have_labels_of_their_own():
    assert len(set(painted("ab,abb,abbb", "label").split())) == 3


@pytest.mark.parametrize("color", COLORS, ids=lambda color: color.name)
def test_a_label_can_be_read_on_its_peg(color):
    darker, lighter = sorted((luminance(color.fill), luminance(color.ink)))
    assert (lighter + 0.05) / (darker + 0.05) >= 4.5
