"""Rows and transcripts, as people type them, paste them and save them from a spreadsheet."""

import pytest

from mastermind import PRESETS, Board, Position
from mastermind.game.errors import AmbiguousScore, InvalidCode, InvalidScore, MastermindError
from mastermind.game.notation import parse_code, parse_row, parse_score, parse_secret
from mastermind.game.notation.entries import read_entry
from mastermind.game.notation.scores import Mark
from mastermind.game.notation.transcript import read_transcript
from mastermind.game.rules import choose_rules

CLASSIC, NUMERICAL, EASY = PRESETS["classic"], PRESETS["numerical"], PRESETS["easy"]
OWN = choose_rules(symbols=["pink", "green", "yellow", "red", "blue", "white"])
SIGNS = choose_rules("classic", marks=["+", "-"])
BAGELS = choose_rules(pegs=3, marks=["Fermi", "Pico", "Bagels"])


def turns(rules, *lines):
    return [(guess, *score) for guess, score in read_transcript(rules, lines).turns()]


def position(rules, *lines):
    return Position(Board(rules, read_transcript(rules, lines).turns()))


def refusal(rules, *lines):
    with pytest.raises(MastermindError) as refused:
        turns(rules, *lines)
    return str(refused.value)


@pytest.mark.parametrize(
    ("rules", "row", "left"),
    [
        (NUMERICAL, "1759 - 1 Bull, 1 Cow.", 720),
        (NUMERICAL, "1759 1 cow 1 bull", 720),
        (NUMERICAL, "1759: 1 bull and 1 cow!", 720),
        (NUMERICAL, "1759 black white", 720),
        (NUMERICAL, "1759 1 A 1 B", 720),
        (NUMERICAL, "1759 ⚫⚪", 720),
        (NUMERICAL, "1759 ⚫\ufe0f ⚪\ufe0f", 720),
        (NUMERICAL, "1234 1A", 480),
        (NUMERICAL, "1. 1759 1A1B", 720),
        (NUMERICAL, "| 1759 | 1A1B |", 720),
        (NUMERICAL, "| 2 | 1759 | 1 | 1 |", 720),
        (NUMERICAL, "Guess: 1759 - Reply: 1 Bull, 1 Cow.", 720),
        (NUMERICAL, "Guess 1: 1 7 5 9. 1 exact, 1 near.", 720),
        (NUMERICAL, "Row 1: 1759 -> position:1 exist:1", 720),
        (CLASSIC, "Guess 1: [1, 5, 3, 2] -> 0 Black 0 White", 16),
        (CLASSIC, "🔴🟢🔵🟡=1,1", 252),
        (CLASSIC, '"1122","1","1"', 208),
        (CLASSIC, "1122,1,1,", 208),
        (CLASSIC, '"1,122",1,1', 208),
        (OWN, "Pink pink GREEN green black white", 208),
        (choose_rules(leading_zero=False), "1098=1,1", 660),
        (choose_rules("classic", blanks=True), "11__=1,0", 250),
    ],
)
def test_a_row_leaves_the_right_codes(rules, row, left):
    assert position(rules, row).count == left


def test_bagels_leaves_two_codes():
    rows = ["123 Pico", "456 0", "178 Pico Pico", "791 Fermi Fermi"]
    assert sorted(position(BAGELS, *rows).codes()) == ["701", "891"]
    assert turns(BAGELS, "456 bagels", "123 Fermi: 1, Pico: 1", "123 2 picos", "123 2,0") == [
        ("456", 0, 0),
        ("123", 1, 1),
        ("123", 0, 2),
        ("123", 2, 0),
    ]


@pytest.mark.parametrize(
    ("rules", "row"),
    [
        (NUMERICAL, "682 1 0"),
        (CLASSIC, "112 1 0"),
        (NUMERICAL, "682,1,0"),
        (NUMERICAL, "682 1,0"),
        (NUMERICAL, "6 8 2 1 0"),
        (NUMERICAL, "682 1 black"),
        (NUMERICAL, "682 1 1"),
        (NUMERICAL, "682=1,0"),
        (NUMERICAL, "1 682 1 0"),
        (NUMERICAL, "1) 682 = 1,0"),
        (NUMERICAL, "| 1 | 682 | 1A0B |"),
        (CLASSIC, "red green blue 1 0"),
    ],
)
def test_a_short_code_borrows_no_peg_from_its_score_or_its_number(rules, row):
    said = refusal(rules, row)
    assert "has 3 pegs" in said
    assert "--pegs 3" in said


@pytest.mark.parametrize("row", ["1122 0", "1,1,2,2 0", "[1, 1, 2, 2] 0", "11 22 0", "1 1 2 2=0"])
def test_a_lone_zero_is_a_score_after_a_code_that_plainly_ends(row):
    assert turns(CLASSIC, row) == [("1122", 0, 0)]


def test_the_first_peg_of_a_small_board_is_not_taken_for_the_number_of_the_row():
    assert turns(choose_rules("classic", pegs=2), "6,2 0,0") == [("62", 0, 0)]
    one = choose_rules("classic", pegs=1)
    assert turns(one, "1: 1,0") == [("1", 1, 0)]
    assert "could be" in refusal(one, "1. 1 0")


def test_the_other_rows_settle_a_lone_b():
    assert turns(NUMERICAL, "1234 2B", "5678 1A")[0] == ("1234", 0, 2)
    for other in ("1W", "1b1c", "1 cow", "bw"):
        assert turns(NUMERICAL, "1234 2B", f"5678 {other}")[0] == ("1234", 2, 0)
    assert turns(NUMERICAL, "1234 0B") == [("1234", 0, 0)]
    assert turns(choose_rules(marks=["A", "B"]), "1234 2B") == [("1234", 0, 2)]
    assert turns(choose_rules(marks=["B", "W"]), "1234 2B") == [("1234", 2, 0)]


@pytest.mark.parametrize("others", [[], ["5678 1,1"], ["5678 1A", "9012 1W"]])
def test_a_lone_b_that_nothing_settles_is_refused_with_both_readings(others):
    transcript = read_transcript(NUMERICAL, ["1234 2B", *others])
    with pytest.raises(AmbiguousScore, match=r"Row 1: .* 2,0, .* 0,2"):
        transcript.turns()
    left = [Position(Board(NUMERICAL, transcript.turns(b)[:1])).count for b in list(Mark)[:2]]
    assert left == [180, 1260]


@pytest.mark.parametrize("score", ["+-", "XO", "red white", "1 red 1 white", "🔴⚪", "--", "⚫-"])
def test_signs_with_no_agreed_meaning_point_to_marks(score):
    assert "--marks" in refusal(NUMERICAL, f"1759 {score}")


@pytest.mark.parametrize("score", ["+--", "- + -", "1+ 2-", "+1 -2", "-2+1", "-> +--", "1,2"])
def test_own_signs_are_repeated_or_counted(score):
    assert turns(SIGNS, f"1-2-3-4 {score}") == [("1234", 1, 2)]


@pytest.mark.parametrize(
    ("rules", "score"),
    [
        (SIGNS, "- +1"),
        (SIGNS, "+2-"),
        (CLASSIC, "-1 2"),
        (CLASSIC, "1 black 2 black"),
        (CLASSIC, "black 2 white"),
        (CLASSIC, "1 a bull"),
        (CLASSIC, "no one"),
        (CLASSIC, "one two"),
        (CLASSIC, "no bulls and cows"),
        (CLASSIC, "bull no cow"),
        (CLASSIC, "ccw"),
        (choose_rules("classic", marks=["Fermi", "Pico"]), "no Fermi and Pico"),
        (CLASSIC, "1 1 1"),
        (choose_rules("classic", marks=["white", "red"]), "1 black"),
    ],
)
def test_a_score_with_two_readings_or_none_is_refused(rules, score):
    with pytest.raises(InvalidScore):
        parse_row(rules, f"1234 {score}")


@pytest.mark.parametrize(
    "above",
    [
        ["guess,exact,near"],
        ['"Guess";"Black";"White"'],
        ["sep=;", "Mastermind 2024", "Exported 2024-01-02 10:15", "2024-01-02", ",,,"],
        ["Cows and bulls"],
        ["Peg 1,Peg 2,Peg 3,Peg 4,Black,White"],
        ["| Guess | Red | White |", "|:--|---|---|"],
    ],
)
def test_a_title_and_a_header_are_skipped(above):
    assert turns(EASY, *above, "1122,1,0,", ";;", "1344,0,2") == [("1122", 1, 0), ("1344", 0, 2)]


@pytest.mark.parametrize("header", ["guess,near,exact", "Guess White Black", "Code,B,A"])
def test_a_header_says_which_column_is_which(header):
    assert turns(CLASSIC, header, "1122,0,1", "1344 1 exact") == [("1122", 1, 0), ("1344", 1, 0)]


@pytest.mark.parametrize(
    "line",
    [
        "1122",
        "1122 XO",
        "112",
        "11z2,1,1",
        "Ann 1122 1 1",
        "RGBY bw",
        "rde green blue red black white",
        "Guess: RGBZ black",
        "Ann 1122 white",
        "rde grene 1A",
        "x" * 2000,
    ],
    ids=lambda line: line[:12],
)
def test_a_line_that_looks_like_a_row_is_never_skipped(line):
    assert refusal(CLASSIC, "My game", line, "1344 0 1").startswith("Row 1, on line 2: ")


@pytest.mark.parametrize(
    "lines",
    [
        ["near,exact,guess", "0,1,1122"],
        ["Date;Guess;Black pegs;White pegs;Notes", '2024-03-01;1 122;1;0;"2 left; or 3"'],
        ["\tguess\texact\tnear", "\t1122.0\t1.0\t0.0"],
        ["guess,exact,near", "code,count,count", "1.122E+03,1E+00,0E+00"],
        ["guess,exact,near", "1,1,2,2,1,0"],
        ["| Time | Guess | Result | By |", "| 10:15 | 1 1 2 2 | 1A0B | Ann |"],
        ["Guess,Cows/Bulls", "1122,0/1"],
    ],
)
def test_a_table_is_read_by_the_names_of_its_columns(lines):
    assert turns(CLASSIC, *lines) == [("1122", 1, 0)]


def test_a_table_is_not_guessed_at():
    assert "--marks" in refusal(CLASSIC, "Guess,White,Red", "1122,0,1")
    assert "line 2" in refusal(EASY, "guess,exact,near", "1.12E+03,0,1")
    assert "line 2" in refusal(EASY, "guess,exact,near", "1122,,0")
    assert "line 2" in refusal(EASY, "guess,exact,near", "1122,0,")


def test_other_lines_are_skipped_only_above_rows():
    assert refusal(CLASSIC, "1122 1 1", "oops").startswith("Row 2: ")
    assert refusal(CLASSIC, "oops").startswith("Row 1: ")
    assert turns(CLASSIC, "guess,black,white") == []


@pytest.mark.parametrize(
    ("rules", "text", "said"),
    [
        (CLASSIC, "pink green red blue", '"pink" is not a colour of this board, which has red (1)'),
        (CLASSIC, "pink", '"pink" is not a colour'),
        (CLASSIC, "red white red red", '"white" is not a colour'),
        (CLASSIC, "🔴🟢🟣🟡", '"🟣" is not a colour'),
        (OWN, "pink teal red blue", "which has pink, green, yellow, red, blue, white."),
        (OWN, "1234", '"1234" is not a colour'),
    ],
)
def test_a_strange_colour_is_named_with_the_ones_there_are(rules, text, said):
    with pytest.raises(InvalidCode) as refused:
        parse_code(rules, text)
    for sentence in (str(refused.value), refusal(rules, f"{text} 1 0")):
        assert said in sentence
        assert "--symbols" in sentence
        assert "digits" not in sentence


def test_a_blank_needs_its_board_and_is_never_in_a_code():
    assert "--blanks" in refusal(CLASSIC, "11__=1,0")
    with pytest.raises(InvalidCode, match="no blanks"):
        parse_secret(choose_rules("classic", blanks=True), "🔴🔴__")


def test_a_score_alone_takes_b_for_black_unless_told():
    assert parse_score(CLASSIC, "2b") == (2, 0)
    assert parse_score(CLASSIC, "2b", Mark.NEAR) == (0, 2)


def test_a_prompt_tells_a_guess_from_a_score():
    two = choose_rules("classic", pegs=2)
    assert read_entry(EASY, "black white black white") == ("8787", None)
    assert read_entry(EASY, "black white").written.score == (1, 1)
    assert read_entry(two, "11").guess is None
    assert read_entry(two, "11", guess_first=True) == ("11", None)
    with pytest.raises(InvalidScore, match="--marks"):
        read_entry(CLASSIC, "XO")
    with pytest.raises(InvalidCode, match="not a colour"):
        read_entry(OWN, "pink pink red teal")


def test_a_mark_may_also_be_a_symbol():
    rules = choose_rules(symbols=["pink", "green", "red", "white"], marks=["red", "white"])
    assert parse_row(rules, "pink red white red = red white") == ("1343", (1, 1))
    assert parse_row(rules, "pink red white red: 1 red, 2 white") == ("1343", (1, 2))
    with pytest.raises(MastermindError, match="has 3 pegs"):
        parse_row(rules, "pink red white red white")


@pytest.mark.parametrize(
    "row",
    [
        "* 1759 1A2B",
        "• 1759 1A2B",
        "**1759** 1A2B",
        "* **Guess 2:** 1759 - *1A2B*",
        "1st guess: 1759 1A2B",
        "1759 one bull two cows",
        "1759 bulls: one, cows: two",
        "1759 1 bull(s), 2 cow(s)",
        "1759 has a bull and 2 cows",
        "1759 BCC",
        "1759 c b c",
    ],
)
def test_a_row_may_be_decorated_or_put_in_words(row):
    assert turns(NUMERICAL, row) == [("1759", 1, 2)]


def test_a_count_may_be_no_or_an_article():
    rows = ["1759 no bulls, 2 cows", "1759 has 1 bull", "1759 1 bull and a cow"]
    assert turns(NUMERICAL, *rows) == [("1759", 0, 2), ("1759", 1, 0), ("1759", 1, 1)]


def test_the_players_own_names_are_never_decoration_or_counts():
    stars = choose_rules(marks=["*", "•"])
    assert turns(stars, "1759 *••", "1759 *••*") == [("1759", 1, 2), ("1759", 2, 2)]
    assert refusal(stars, "* 1759 •").startswith('Row 1: "*" stands before')
    assert "--marks" in refusal(NUMERICAL, "1759 **")
    shapes = choose_rules(symbols=["*", "•", "x", "o"])
    assert turns(shapes, "* • x o 1,1", "*xo* 1,1") == [("1234", 1, 1), ("1341", 1, 1)]
    assert "has 5 pegs" in refusal(shapes, "* x x o o 1,1")
    assert turns(choose_rules(marks=["yes", "no"]), "1759 yes no no") == [("1759", 1, 2)]
    assert read_entry(choose_rules(symbols=list("abcd")), "bcbc") == ("bcbc", None)


@pytest.mark.parametrize(
    ("row", "stray"),
    [
        ("Guess 3/10: 1759 1A2B", "3/10"),
        ("Q: 1759 A: 1A2B", "q"),
        ("[10:31] Ann: 1759 1A", "[10:31] ann"),
        ("Ann: 1 7 5 9 = 1,1", "ann"),
    ],
)
def test_a_stray_word_before_a_code_is_named(row, stray):
    for rules in (NUMERICAL, CLASSIC):  # on which 1759 has a fault of its own
        assert refusal(rules, row).startswith(f'Row 1: "{stray}" stands before the code 1759')


@pytest.mark.parametrize("row", ["RGBY 1,1", "AABB 1,1", "0123=1,1"])
def test_a_row_in_other_symbols_points_to_symbols(row):
    said = refusal(CLASSIC, row)
    assert said.startswith("Row 1: Guess must contain digits 1-6 only. ")
    assert "--symbols" in said


def test_a_colour_in_a_score_points_to_marks():
    said = refusal(CLASSIC, "red red blue blue 1 red 1 white")
    assert "--marks" in said
    assert "--pegs" not in said
    assert 'If "red" is a mark' in refusal(CLASSIC, "red red blue blue red white")


def test_only_a_row_of_the_board_is_suggested():
    for rules, row in [(CLASSIC, "red green blue black white"), (NUMERICAL, "112 1 0")]:
        assert "--pegs 3" in refusal(rules, row)
        assert "=" not in refusal(rules, row)
    assert "If you mean 6821=0,0, write that." in refusal(NUMERICAL, "682 1 0")
    assert "as in pink green red white=1,0." in refusal(OWN, "pink green red white black")
    assert turns(OWN, "pink green red white=1,0") == [("1246", 1, 0)]


def test_beside_own_marks_a_symbol_is_no_usual_mark():
    rules = choose_rules(symbols=OWN.symbols, marks=["Fermi", "Pico"], blanks=True)
    assert turns(rules, "red red _ white 0") == [("44_6", 0, 0)]
    assert turns(rules, "red red _ blue = white") == [("44_5", 0, 1)]
    assert "has 5 pegs" in refusal(rules, "red red blue blue white 0")


def test_emoji_run_on_into_marks_that_are_no_colours_of_the_board():
    assert turns(CLASSIC, "🔴🟢🔵🟡⚫⚪", "2. 🔴🔴🔵🟡⚪") == [("1243", 1, 1), ("1143", 0, 1)]
    for rules, row in [(EASY, "🔴🟢🔵🟡⚫⚪"), (CLASSIC, "🔴🟢🔵⚫⚪"), (CLASSIC, "1122⚫")]:
        assert refusal(rules, row).startswith("Row 1: ")


def test_a_b_with_no_count_is_black_unless_another_row_has_an_a():
    assert turns(CLASSIC, "1122 B", "3344 1A")[0] == ("1122", 0, 1)
    assert "two ways" in refusal(CLASSIC, "1122 BB", "3344 1A", "5566 1W")
    assert turns(CLASSIC, "1122 BB", "3344 1A1B")[0] == ("1122", 0, 2)
    assert turns(CLASSIC, "1122 b", "3344 bb") == [("1122", 1, 0), ("3344", 2, 0)]
