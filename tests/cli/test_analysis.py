"""`mastermind analyze` through the real command."""

import json

CLASSIC = ("analyze", "--preset", "classic")
ROWS = ("1123=1,2", "2111=2,0")


def test_json_has_the_position_and_every_guess_asked_for(run):
    flags = ("--guess", "5 3 5 1", "--guess", "6666", "--top", "1", "--json")
    found = json.loads(run(*CLASSIC, *ROWS, *flags).stdout)
    assert (found["remaining"], found["asked"]) == (20, ["5351", "6666"])
    assert [each["guess"] for each in found["guesses"]] == [found["best"], "5351", "6666"]
    piped = run(*CLASSIC, *flags, lines=[f"\ufeff{ROWS[0]}\r", "", "2111 2 0"])
    assert json.loads(piped.stdout) == found


def test_a_pipe_gets_sentences_and_no_bars(run):
    out = run(*CLASSIC, *ROWS, "--guess", "5351").stdout
    assert out.startswith("20 codes left, and 8 attempts.")
    assert "The parts of 5351:\n  0 exact, 2 near: 8 codes\n" in out
    assert out.isascii()


def test_bad_input_names_its_cause(run):
    assert "--guess: Guess must be 4" in run(*CLASSIC, "--guess", "12", status=2).stderr
    assert "Row 2: 3,1 is impossible" in run(*CLASSIC, ROWS[0], "1234=3,1", status=2).stderr
    assert "--top" in run(*CLASSIC, "--top", "-1", status=2).stderr
    assert "No code fits" in run(*CLASSIC, "1122=0,0", "1122=1,0", status=1).stdout


def test_at_a_terminal_a_player_tries_guesses_walks_into_parts_and_goes_back(tty):
    board = tty(*CLASSIC)
    assert "●0 ○1 276 ■" in board.expect("1,296 codes left")
    board.type("1123", ">  1123")
    board.type("1,2", "84 codes left")
    board.type("2111=2,0", "20 codes left")
    assert "1 exact, 2 near" in board.type("5351", ">  5351")  # the first row is still in view
    board.type("4 0", "No code left gives 5351 4 exact, 0 near.")
    board.type("535", "Guess must be 4 digits.")
    board.type("2,0", "1 code left")
    board.type("4,0", "Broken: the code is")
    board.type("1111", "Type back")
    board.type("back", "1 code left")
    board.type("back", ">  5351")
    board.child.send("quit\r")
    assert board.exit_status() == 0


def test_on_two_pegs_a_comma_tells_a_score_from_a_guess(tty):
    board = tty("analyze", "--pegs", 2, "--colors", 3, "--plain")
    board.expect("9 codes left")
    board.type("11", "The parts of 11:")
    board.type("1,0", "Row 1: 11 -> position:1 exist:0")
