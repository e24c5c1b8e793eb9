"""The coach through the real command. The seed `a` gives the code 3271."""

import json
from datetime import datetime, timedelta, timezone

import pytest

from mastermind import PRESETS
from mastermind.game.daily import daily_code, today

WRONG_MARK = ("1122=0,0", "3344=0,0", "5566=1,0")


def test_three_hints_and_a_hinted_win_is_no_best(run):
    run("--seed", "a", lines=["0456", "hint"])
    out = run("resume", lines=["hint", "hint", "3271"]).stdout
    assert "Hint 2 of 3: Try" in out
    assert "360 codes left now" in out
    assert "Hint 3 of 3: Position 1 is 3." in out
    assert "Won with 3 hints" in out
    stats = json.loads(run("stats", "--json").stdout)
    assert (stats["won"], stats["hinted"], stats["best"]) == (1, 1, None)


def test_assist_warns_and_does_not_forbid(run):
    out = run("--seed", "a", "--assist", lines=["0456", "0123"]).stdout
    assert "Codes left after each row: 360\n" in out
    assert "Possible at position  1:123789  2:123789  3:123789  4:123789\n" in out
    assert "0123 contradicts row 1" in out
    assert "Guess 3:" in out


def test_solve(run):
    answer = json.loads(run("solve", "--preset", "classic", "1122=1,1", "--json").stdout)
    assert answer["remaining"] == 208
    assert len(answer["guess"]) == 4
    assert "360 codes left" in run("solve", "4089=0,0").stdout


@pytest.mark.parametrize(
    "row", ["1122=1,1", "1122 1 1", "1122,1,1", "1 1 2 2\t1\t1", "  1122 -> position:1 exist:1"]
)
def test_solve_reads_rows_from_a_pipe(run, row):
    done = run("solve", "--preset", "classic", "--json", lines=[f"\ufeff{row}\r", ""])
    assert json.loads(done.stdout)["remaining"] == 208


def test_solve_names_the_suspects(run):
    answer = json.loads(run("solve", "--preset", "classic", *WRONG_MARK, "--json", status=1).stdout)
    assert (answer["remaining"], answer["suspects"]) == (0, [1, 2, 3])
    assert "row 1, 2 or 3" in run("solve", "--preset", "classic", *WRONG_MARK, status=1).stdout
    assert "Row 1: 3,1 is impossible" in run("solve", "1234=3,1", status=2).stderr


def test_solve_at_a_terminal_corrects_edits_and_undoes(tty):
    helper = tty("solve", "--preset", "classic")
    helper.expect("Row 1:")
    assert "256 left" in helper.type(WRONG_MARK[0], "Row 2:")
    helper.type("3344", "Score of 3344:")
    helper.type("0 0", "Row 3:")
    helper.type("3,1", "impossible")
    assert "row 1, 2 or 3" in helper.type(WRONG_MARK[2], "Pick a correction")
    helper.type("1", "Row 4:")
    helper.type("undo", "Pick a correction")
    helper.type("edit 3 6655=0,4", "Only one code is left: 5566")
    helper.type("4,0", "the code is 5566")
    assert helper.exit_status() == 0


def test_maker_mends_a_wrong_grade_and_checks_the_code_at_the_end(run):
    flags = ("maker", "--preset", "classic", "--solver", "consistent")
    out = run(*flags, lines=["", "0,0", "0,1", "edit 2 1,0", "resign", "1344"]).stdout
    assert "The mistake may be in row 2." in out
    assert "Guess 3: 2333" in out
    assert "Row 1: 1344 gives 1111 1,0, not 0,0." in out


def test_review_of_the_last_game_and_of_one_typed_in(run):
    assert "no finished game" in run("review", status=1).stderr
    run("--seed", "a", lines=["0456", "3271"])
    last = json.loads(run("review", "--json").stdout)
    assert last == json.loads(run("review", "--secret", "3271", "0456", "3271", "--json").stdout)
    assert [(t["exact"], t["remaining"]) for t in last["turns"]] == [(0, 360), (4, 1)]
    assert "0 is absent" in run("review").stdout
    assert "Guess 2 must be 4" in run("review", "--secret", "3271", "0456", "3", status=2).stderr


def test_a_typed_game_is_reviewed_within_its_attempt_limit(run):
    typed = ("--preset", "classic", "--attempts", "2", "--secret", "3456", "1122", "1345")
    assert "Blunder. 1345 wins none of the 256 codes" in run("review", *typed).stdout


def test_a_drawn_review_has_splits_only_for_a_fault(tty):
    typed = ("review", "--preset", "classic", "--secret", "6543")
    assert "Played" not in tty(*typed, "1234").expect("Over 1 guess")
    lines = tty(*typed, "1111").expect("Over 1 guess").splitlines()
    played, better = next(line for line in lines if "●1 ○0" in line).strip().split("  ●")
    assert (played.split()[2], better.split()[2]) == ("500", "182")
    assert (played.count("■"), better.count("■")) == (21, 8)  # where 625 codes are 26


def test_review_is_offered_after_a_game(tty):
    game = tty("--seed", "a")
    game.expect("Guess 1:")
    game.type("3271", "Play again?")
    assert "Skill" in game.type("r", "Over 1 guess")


def test_a_daily_counts_once_and_its_share_text_spoils_nothing(run):
    code = daily_code(PRESETS["numerical"], today())
    run("daily", lines=[code[::-1], "quit"])
    out = run("daily", lines=[code]).stdout
    assert "Daily streak: 1 day" in out
    assert out.split("To share:\n")[1].splitlines() == [
        f"Mastermind daily {today()}, numerical: broken in 2 guesses.",
        "Guess 1: 0 exact, 4 near.",
        "Guess 2: 4 exact, 0 near.",
    ]
    assert "already" in run("daily", lines=[code]).stdout
    assert json.loads(run("stats", "--json").stdout)["played"] == 1


@pytest.mark.parametrize(("zone", "hours"), [("EAST-14", 14), ("WEST+12", -12)])
def test_the_puzzle_is_keyed_by_the_local_date(run, zone, hours):
    local = datetime.now(timezone(timedelta(hours=hours))).date()
    assert f"Daily puzzle of {local}" in run("daily", TZ=zone).stdout


def test_other_dates(run):
    assert "not out yet" in run("daily", "--date", "2999-01-01", status=2).stderr
    code = daily_code(PRESETS["numerical"], today() - timedelta(1))
    out = run("daily", "--date", today() - timedelta(1), lines=[code]).stdout
    assert "Daily streak: 0 days" in out


def test_export_and_import(run, tmp_path, home):
    file, other = tmp_path / "games.json", {"MASTERMIND_HOME": str(tmp_path / "other")}
    run("--seed", "a", lines=["3271"])
    assert "Exported 1 game" in run("export", file).stdout
    assert "Imported 1 game; 0 already" in run("import", file, **other).stdout
    assert (
        "Imported 0 games; 1 already" in run("import", "-", lines=file.read_bytes(), **other).stdout
    )
    assert "Cannot read" in run("import", tmp_path / "none", status=1).stderr
    assert "history itself" in run("export", home / "history.sqlite3", status=1).stderr
    file.write_text("")
    assert "It is empty" in run("import", file, status=1).stderr
