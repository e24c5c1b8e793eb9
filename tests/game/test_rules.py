import hashlib

import pytest
from hypothesis import given

from mastermind import PRESETS, Rules
from mastermind.game.draw import code_at, draw_code
from mastermind.game.errors import InvalidRules
from mastermind.game.rules import choose_rules, rules_from
from tests.support import all_codes, small_rules


def test_the_presets():
    assert dict(PRESETS) == {
        "numerical": Rules(4, "0123456789", False, 12),
        "classic": Rules(4, "123456", True, 10),
        "super": Rules(5, "12345678", True, 10),
        "easy": Rules(4, "0123456789", True, 10),
        "hard": Rules(6, "0123456789", True, 12),
        "impossible": Rules(8, "0123456789", True, 15),
        "letters": Rules(8, "abcdefgh", True, None),
    }


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({}, PRESETS["numerical"]),
        ({"pegs": 5}, Rules(5, "0123456789", False, 12)),
        ({"colors": 9}, Rules(4, "123456789", True, 10)),
        ({"colors": 10}, PRESETS["easy"]),
        ({"preset": "Super", "repeats": False, "attempts": 3}, Rules(5, "12345678", False, 3)),
    ],
)
def test_flags_change_a_preset(changes, expected):
    assert choose_rules(**changes) == expected


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"pegs": 0}, "pegs must be from 1 to 10"),
        ({"pegs": 11}, "pegs must be from 1 to 10"),
        ({"colors": 11}, "colours must be from 1 to 10"),
        ({"attempts": 0}, "attempts must be from 1 to 1000"),
        ({"colors": 3, "repeats": False}, "4 pegs need at least 4 colours"),
        ({"preset": "nope"}, "Choose from numerical, classic"),
    ],
)
def test_bad_rules_are_refused_with_the_reason(changes, reason):
    with pytest.raises(InvalidRules, match=reason):
        choose_rules(**changes)


@pytest.mark.parametrize("alphabet", ["113", "xyz", "321", "1a"])
def test_an_alphabet_is_a_run_of_symbols(alphabet):
    with pytest.raises(InvalidRules, match="alphabet"):
        Rules(2, alphabet)


@given(small_rules())
def test_codes_are_numbered_in_alphabetical_order(rules):
    assert [code_at(rules, index) for index in range(rules.size)] == all_codes(rules)


def test_a_seed_gives_the_same_code_in_every_version():
    assert {name: draw_code(rules, "mastermind") for name, rules in PRESETS.items()} == {
        "numerical": "5638",
        "classic": "5622",
        "super": "86381",
        "easy": "4293",
        "hard": "858427",
        "impossible": "78496461",
        "letters": "hafdddcb",
    }


def test_a_seed_is_hashed_as_documented():
    digest = hashlib.sha256("mastermind:4:0123456789:1:é".encode()).hexdigest()
    assert draw_code(PRESETS["easy"], "é") == f"{int(digest, 16) % 10_000:04}"


def test_unseeded_codes_reach_the_whole_board():
    rules = Rules(2, "012", repeats=False)
    assert {draw_code(rules) for _ in range(500)} == set(all_codes(rules))


def test_a_preset_with_other_symbols_keeps_the_rest():
    assert rules_from({"preset": "classic", "alphabet": "abcdef"}) == Rules(4, "abcdef", True, 10)
