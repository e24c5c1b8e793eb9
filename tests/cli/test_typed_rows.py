"""`solve`, `analyze` and `review` on rows as players write them."""

import json

OWN = ("--symbols", "pink,green,yellow,red,blue,white")


def said(done):
    """An error as one line, whatever box it was drawn in."""
    return " ".join(done.stderr.replace("│", " ").split())


def test_a_spreadsheet_is_piped_in_and_only_the_advice_comes_out(run):
    sheet = ["My game,,", "Guess,Black,White", '"1122","1","1"', ",,"]
    piped = run("solve", "--preset", "classic", lines=sheet).stdout
    assert piped == run("solve", "--preset", "classic", "1122=1,1").stdout
    assert piped.startswith("Try ")
    assert "208 codes left" in piped


def test_an_argument_is_never_a_title(run):
    assert "Row 1: " in said(run("solve", "classic", "1234=1,1", status=2))


def test_the_two_misreadings_are_refused(run):
    assert "--pegs 3" in said(run("solve", "682 1 0", status=2))
    assert "2 black, which is 2,0, or as 0A2B" in said(run("solve", "1234 2B", status=2))


def test_json_is_in_the_players_names(run):
    row = "pink pink green green=1,1"
    found = json.loads(run("solve", *OWN, row, "--json").stdout)
    assert found["rows"] == [{"guess": "pink pink green green", "exact": 1, "near": 1}]
    assert found["remaining"] == 208
    assert found["guess"] in found["sentence"]
    asked = ("--guess", "RED,red,blue,pink", "--top", "0", "--json")
    assert json.loads(run("analyze", *OWN, row, *asked).stdout)["asked"] == ["red red blue pink"]


def test_a_strict_board_refuses_a_typed_guess_that_cannot_be_the_code(run):
    strict = ("--preset", "classic", "--strict")
    assert "is strict" in said(run("review", *strict, "--secret", "3456", "1122", "1345", status=2))
    assert "is strict" in said(run("analyze", *strict, "1122=0,0", "--guess", "1345", status=2))


def test_a_terminal_is_asked_about_b_and_shown_the_rows(tty):
    helper = tty("solve", "--plain", "1234 2B")
    helper.expect("1 or 2?")
    shown = helper.type("2", "1,260 codes left")
    assert "Row 1: 1234 -> position:0 exist:2" in shown
    assert helper.exit_status() == 0


def test_the_prompt_asks_about_b_only_once(tty):
    helper = tty("solve", "--plain")
    helper.expect("Row 1:")
    helper.type("1234 2b", "1 or 2?")
    helper.type("1", "180 codes left")
    assert helper.type("1256 2b", "Row 3:").count("1 or 2?") == 1


def test_the_prompt_learns_b_from_an_earlier_row(tty):
    helper = tty("solve", "--plain")
    helper.expect("Row 1:")
    helper.type("1234 1A", "480 codes left")
    helper.type("undo", "5,040 codes left")
    helper.type("1234 2B", "1,260 codes left")


def test_a_code_maker_is_asked_about_b_but_a_pipe_is_not(run, tty):
    flags = ("maker", "--preset", "classic", "--solver", "knuth", "--plain")
    assert "position:2 exist:0" in run(*flags, lines=["", "2b", "resign", ""]).stdout
    maker = tty(*flags)
    maker.expect("Enter")
    maker.type("", "1122")
    maker.type("2b", "1 or 2?")
    maker.type("2", "position:0 exist:2")
