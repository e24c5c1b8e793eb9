"""What stands above piped rows: headers are obeyed, titles skipped, and rows never dropped."""

import pytest

from mastermind import PRESETS
from mastermind.game.errors import MastermindError
from mastermind.game.notation.transcript import read_transcript
from mastermind.game.rules import choose_rules

CLASSIC, NUMERICAL = PRESETS["classic"], PRESETS["numerical"]


def turns(rules, *lines):
    return [(guess, *score) for guess, score in read_transcript(rules, lines).turns()]


def refusal(rules, *lines):
    with pytest.raises(MastermindError) as refused:
        turns(rules, *lines)
    return str(refused.value)


@pytest.mark.parametrize(
    "guess", ["Guess", "Attempt", "Try", "Number", "Colours", "", "My guess", "Versuch", "Tipp"]
)
@pytest.mark.parametrize(
    ("exact", "near"),
    [
        ("Bulls", "Cows"),
        ("Black", "White"),
        ("B", "W"),
        ("A", "B"),
        ("Right place", "Wrong place"),
        ("Right position", "Wrong position"),
        ("Correct", "Misplaced"),
        ("Correct position", "Correct colour"),
        ("Right colour right place", "Right colour wrong place"),
        ("Right colour and place", "Colour only"),
        ("right_place", "wrong_place"),
        ("BlackPegs", "WhitePegs"),
        ("Schwarz", "Weiß"),
        ("Noirs", "Blancs"),
        ("Negras", "Blancas"),
        ("黑", "白"),
        ("⚫", "⚪"),
    ],
)
def test_the_marks_are_read_in_the_order_of_the_header(guess, exact, near):
    for gap in ",;\t":
        for header, row in (([exact, near], ["0", "2"]), ([near, exact], ["2", "0"])):
            lines = gap.join([guess, *header]), gap.join(["1122", *row])
            assert turns(CLASSIC, *lines) == [("1122", 0, 2)]
            assert turns(CLASSIC, lines[0], " ".join(["1122", *row])) == [("1122", 0, 2)]


@pytest.mark.parametrize(
    "lines",
    [
        ["Cows Bulls", "1122,2,0"],
        ["Cows Bulls", "Game 1", "1122 2 0"],
        ["Scores are white then black", "Guess,Score", "1122,2 0"],
        ["Guess Correct colour Correct position", "1122 2 0"],
        ["Guess W B", "1122 2 0"],
        ["White against Black", "Guess,Black,White", "1122,0,2"],
        ["Guess,White,Black,Correct?", "1122,2,0,no"],
        ["Peg 1,Peg 2,Peg 3,Peg 4,White,Black", "1,1,2,2,2,0"],
        ["Peg 1,Peg 2,Peg 3,Peg 4,White,Black", "1122,2,0"],
        ["Turn,P1,P2,P3,P4,Black,White", "1,1,1,2,2,0,2"],
        ["Turn,P1,P2,P3,P4,Black,White", "1,red,red,green,green,0,2"],
        ["Turn,1,2,3,4,Black,White", "1,1,1,2,2,0,2"],
        ["Turn P1 P2 P3 P4 White Black", "1 1 1 2 2 2 0"],
        ["| # | A | B | C | D | Result |", "| 1 | 1 | 1 | 2 | 2 | 0A2B |"],
        ["Nr;Versuch;Weiß;Schwarz", "1;1122;2;0"],
        ["Guess #,Code,White,Black", "1,1122,2,0"],
        ["Guess,White (0-4),Black (0-4)", "1122,2,0"],
        ["Guess,Score", "1122,0,2"],
        ["guess,a,b", "1122,0,2"],
        ["a,b,c", "1122,0,2"],
        ["col1,col2,col3", "1122,0,2"],
    ],
    ids=" / ".join,
)
def test_a_row_is_read_as_the_lines_above_it_say(lines):
    assert turns(CLASSIC, *lines) == [("1122", 0, 2)]


def test_a_header_may_name_the_players_own_marks():
    rules = choose_rules(pegs=3, marks=["Fermi", "Pico"])
    for guess in ("Number", "Try"):
        assert turns(rules, f"{guess},Pico,Fermi", "123,2,0") == [("123", 0, 2)]


@pytest.mark.parametrize(
    "header",
    ["Try,White,Red", "Versuch,Weiß,Rot", "Guess,Found,Exact", "Guess,Correct,Correct position"],
)
def test_a_header_that_casts_doubt_on_the_order_is_refused(header):
    assert "--marks" in refusal(CLASSIC, header, "1122,2,0")


@pytest.mark.parametrize(
    "lines",
    [
        ["#,A,B,C,Bulls,Cows", "1,6,8,2,1,0"],
        ["#,A,B,C,Bulls,Cows", "1,6,8,2,1A,0B"],
        ["# A B C Bulls Cows", "1 6 8 2 1 0"],
        ["Turn,P1,P2,P3,x,y", "1,6,8,2,1,0"],
        ["Try,First,Second,Third,Bulls,Cows", "1,6,8,2,1,0"],
        ["#,A,B,C,D,Bulls,Cows", "1,6,8,2,1,0"],
        ["Zug,Tipp,Bulls,Cows", "1,682,1,0"],
    ],
    ids=" / ".join,
)
def test_the_number_of_a_row_is_no_peg(lines):
    assert "682 has 3 pegs" in refusal(NUMERICAL, *lines)


@pytest.mark.parametrize("rules", [CLASSIC, NUMERICAL], ids=["classic", "numerical"])
@pytest.mark.parametrize(
    "line",
    [
        "My first guess: 1122 - 1 black peg",
        "Guess 1 was 1122 (1 black peg)",
        "Guess 1: RGBY -> 1 correct, 2 misplaced",
        "I guessed 1122, nothing matched",
        "I guessed 2019, nothing matched",
        "I began with 1122",
        "pink pink teal teal XO",
        "pink,pink,teal,teal,black,white",
        "RGBY,black,white",
        "RGBY XO",
        "Guess 1 2 3 4 XO",
        "Guess,RGBY,black,white",
        "rde grene blu yelow black white",
        "Guess,11z2,black,white",
    ],
)
def test_a_first_row_that_cannot_be_read_is_quoted_and_not_skipped(rules, line):
    assert f'"{line}"' in refusal(rules, line, "1345 0 1")


@pytest.mark.parametrize("rules", [CLASSIC, NUMERICAL], ids=["classic", "numerical"])
@pytest.mark.parametrize(
    "title",
    [
        "My game of 2024-03-01",
        "Game 2026",
        "Mastermind #123 4/10",
        "Daily 2026-12-25 classic 4/10",
        "Puzzle 1234",
        "My guesses, March 2026",
        "Spring 2026: Cows and Bulls",
        "4 pegs, 6 colours",
        "Colours: red, green, yellow, blue",
        "Plan B: a game",
        "White Christmas",
    ],
)
def test_a_title_is_skipped_and_changes_nothing(rules, title):
    assert turns(rules, title, "1345 0 1") == [("1345", 0, 1)]


def test_a_refusal_quotes_a_piped_line_safely():
    assert refusal(CLASSIC, "1122 1 0", "1234 3 1\n").endswith('The line is "1234 3 1".')
    assert "\x1b" not in refusal(CLASSIC, "1122 1 0", "\x1b[2J oops")
    assert len(refusal(CLASSIC, "1122 1 0", "oops " * 100)) < 300


def test_a_line_that_is_both_a_header_and_a_row_is_not_guessed_at():
    both = "1,2,3,4,Black,White"
    assert "a header or a row" in refusal(CLASSIC, both, "1,1,2,2,1,0")
    assert turns(CLASSIC, both, "1,1,2,2=Black") == [("1234", 1, 1), ("1122", 1, 0)]


def test_a_header_with_nothing_under_it_is_an_empty_board():
    assert turns(CLASSIC, "Attempt,Cows,Bulls") == []
