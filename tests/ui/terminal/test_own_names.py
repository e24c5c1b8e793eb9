"""The terminal's games in the player's own names and marks."""

import re
from dataclasses import replace

import pytest
from rich.cells import cell_len

from mastermind import Rules
from mastermind.game.wording import possible_symbols
from mastermind.ui.terminal.pegs import Pegs

SET = ("--symbols", "pink,green,grey,red,blue,black", "--seed", "a")
SECRET = "grey grey grey green"
MARKS = ("--marks", "Fermi,Pico,Bagels")


def test_a_drawn_game_has_labels_a_key_and_the_players_words(tty):
    game = tty(*SET, *MARKS)
    screen = game.expect("Guess 1:")
    assert re.search(r"P +pink +Gn +green +Gy +grey", screen)
    assert "● Fermi: in the right place" in screen
    screen = game.type("pink green pink red", "Guess 2:")
    assert re.search(r"1 +P +Gn +P +R +○ · · · +0 Fermi, 1 Pico", screen)
    assert "Bagels" in game.type("red red red red", "Guess 3:")
    assert f"Correct! The key was {SECRET}" in game.type(SECRET, "Play again?")


def test_a_plain_game_with_help_and_a_review_shows_no_code_of_digits(tty):
    game = tty(*SET, *MARKS, "--plain", "--assist", "--blanks")
    game.expect("Guess 1:")
    game.type("help", "Type _ for a hole")
    screen = game.type("pink green pink red", "Guess 2:")
    assert "pink green pink red -> 0 Fermi, 1 Pico" in screen
    assert "1:green/grey/red/blue/black" in screen
    assert "pink pink _ _ -> Bagels" in game.type("pink pink _ _", "Guess 3:")
    game.type("pink pink pink pink", "“pink pink pink pink” contradicts row 1")
    game.type("y", "Guess 4:")
    game.type(SECRET, "Play again?")
    game.type("r", "The costliest move")
    assert not re.search(rb"\b[1-6_]{4}\b|\d exact|position:", game.raw)


def test_a_strict_game_refuses_a_contradiction_without_asking(tty):
    game = tty(*SET, "--strict", "--assist")
    game.expect("Guess 1:")
    game.type("pink green pink red", "Guess 2:")
    assert "9 attempts left" in game.type("pink green pink red", "This game is strict")


def test_a_code_maker_enters_a_code_and_grades_in_their_own_words(tty):
    game = tty("maker", *SET[:2], *MARKS, "--plain", "--solver", "knuth")
    game.expect("in your head")
    assert "Guess 1: pink pink green green" in game.type("red red red red", "Score (Fermi,Pico):")
    assert "pink pink green green -> Bagels" in game.type("Bagels", "Guess 2:")


@pytest.mark.parametrize("density", range(Pegs.TIGHTEST + 1))
@pytest.mark.parametrize("colored", [True, False])
def test_wide_labels_narrow_ones_and_holes_line_up(colored, density):
    rules = Rules(4, "12345", blanks=True, symbols=("🔴", "猫", "x", "green", "grey"))
    pegs = Pegs(rules, colored, True, density)
    assert len({cell_len(pegs.peg(symbol).plain) for symbol in "12345_?· "}) == 1


def test_the_symbols_left_are_listed_in_names_of_any_length():
    rules = Rules(2, "123", symbols=("R", "G", "B"))
    assert possible_symbols(["13", "2"], rules=rules).endswith("  1:RB  2:G")
    rules = replace(rules, symbols=("red", "G", "B"))
    assert possible_symbols(["13", "2"], rules=rules).endswith("  1:red/B  2:G")
