"""Whole games through the real command, from a pipe. The seed `a` gives the code 3271."""

import json
import subprocess
import sys

import pytest

from tests.support import COMMAND

MISSES = ["0123", "0124", "0125", "0126", "0127", "0128", "0129", "0132", "0134", "0135", "0136"]


def start(*arguments):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen([*COMMAND, *arguments], **pipes)


def read_until(process, text):
    seen = b""
    while text.encode() not in seen:
        data = process.stdout.read1()
        assert data, seen
        seen += data


def test_a_win(run):
    done = run("--seed", "a", lines=["1234", "3271"])
    assert done.stdout == (
        "Guess 1: 1234\n  1234 -> position:1 exist:2\nGuess 2: 3271\nCorrect! The key was 3271\n"
    )
    assert done.stderr == ""


def test_a_loss_after_twelve_guesses(run):
    done = run("play", "--seed", "a", lines=[*MISSES, "3217", "3271"])
    assert done.stdout.endswith(
        "Guess 12: 3217\n  3217 -> position:2 exist:2\nGame Over!\nThe key was: 3271\n"
    )


def test_the_three_refusals_cost_no_attempt(run):
    assert run("--seed", "a", lines=["123", "12a4", "1123", "3271"]).stdout.splitlines() == [
        "Guess 1: 123",
        "Guess must be 4 digits.",
        "Guess 1: 12a4",
        "Guess must contain digits only.",
        "Guess 1: 1123",
        "Digits must not repeat.",
        "Guess 1: 3271",
        "Correct! The key was 3271",
    ]


def test_the_last_six_rows_stand_before_a_prompt_and_history_shows_all(run):
    out = run("--seed", "a", lines=[*MISSES[:8], "history"]).stdout
    rows = out.split("Guess 8: 0132\n")[1].split("Guess 9:")[0].splitlines()
    assert [row.split()[0] for row in rows] == MISSES[2:8]
    assert "Row 1: 0123 -> position:0 exist:3" in out


@pytest.mark.parametrize(
    "data",
    [
        b"\xef\xbb\xbf1234\r\n3271\r\n",
        b"1234\r3271",
        "1234\r\n3271\r\n".encode("utf-16"),
        b"\xff\xfd\x80\x81\n\x1b[2J\n" + b"7" * 2**20 + b"\n1 2 3 4\n3271\n",
    ],
    ids=["bom", "cr", "utf-16", "junk"],
)
def test_input_as_it_is_really_saved(run, data):
    out = run("--seed", "a", lines=data).stdout
    assert out.endswith("Guess 2: 3271\nCorrect! The key was 3271\n")
    assert "\x1b" not in out


def test_a_repeated_guess_from_a_pipe_is_a_move(run):
    assert "Guess 3:" in run("--seed", "a", lines=["1234", "1234"]).stdout


def test_quit_leaves_a_game_to_resume_and_resign_is_a_loss(run):
    assert "mastermind resume" in run("--seed", "a", lines=["1234", "quit"]).stdout
    assert json.loads(run("stats", "--json").stdout)["played"] == 0
    out = run("resume", lines=["resign"]).stdout
    assert out.endswith("exist:2\nGuess 2: resign\nGame Over!\nThe key was: 3271\n")
    assert "no unfinished game" in run("resume").stdout
    run("--seed", "a", lines=["1234", "3271"])
    stats = json.loads(run("stats", "--json").stdout)
    assert [stats[key] for key in ("played", "won", "best", "recent")] == [2, 1, 2, [2, None]]
    assert "Won: 1 (50%)" in run("stats").stdout
    assert "No finished games on classic" in run("stats", "--preset", "classic").stdout


def test_a_score_that_was_shown_survives_a_kill(run):
    with start("--seed", "a") as process:
        read_until(process, "Guess 1:")
        process.stdin.write(b"1234\n")
        process.stdin.flush()
        read_until(process, "position:1")
        process.kill()
    assert "Guess 2: 3271\nCorrect!" in run("resume", lines=["3271"]).stdout


def test_terminals_play_at_once_from_an_empty_data_folder(run):
    processes = [start("--seed", "a") for _ in range(3)]
    for process in processes:
        process.stdin.write("\n".join([*MISSES, "3271", ""]).encode())
        process.stdin.flush()
    assert [process.communicate()[1] for process in processes] == [b""] * 3
    assert json.loads(run("stats", "--json").stdout)["recent"] == [12] * 3


def test_a_move_in_another_terminal_reloads_the_board(run):
    run("--seed", "a", lines=["1234"])
    with start("resume") as first:
        read_until(first, "Guess 2:")
        run("resume", lines=["5678"])
        out = first.communicate(b"0123\n")[0].decode()
    assert "moved on somewhere else" in out
    assert "  5678 -> position:1 exist:0\nGuess 3:" in out
    assert "0123 ->" not in out


def test_maker_rejects_a_wrong_grade_at_once(run):
    lines = ["1213", "0,0", "3,1", "1,2"]
    out = run("maker", "--preset", "classic", "--solver", "knuth", lines=lines).stdout
    assert "1213" not in out.split("Guess 1")[0]
    assert "Your code does not score 0,0 against 1122." in out
    assert "3,1 is impossible" in out
    assert "  1122 -> position:1 exist:2\nGuess 2:" in out


def test_maker_with_the_code_in_the_head(run):
    lines = ["", "0,0", "4,0"]
    out = run("maker", "--preset", "classic", "--solver", "consistent", lines=lines).stdout
    assert "Guess 2: 2222" in out
    assert "consistent broke the code in 2 guesses." in out
    assert json.loads(run("stats", "--json").stdout)["played"] == 0


def test_race(run):
    flags = ("--solver", "knuth", "--solver", "consistent", "--delay", "0", "--secret", "1122")
    lines = run("--preset", "classic", "race", *flags).stdout.splitlines()
    assert lines[0] == (
        "Guess 1: knuth 1122 -> position:4 exist:0 | consistent 1111 -> position:2 exist:0"
    )
    assert lines[-2:] == ["knuth wins.", "The key was: 1122"]


def test_a_duel_swaps_roles_and_keeps_its_score_across_a_resume(run):
    lines = ["1123", "9876", "1234", "9876", "5432", "1234"]
    out = run("duel", "--name", "Ann", "--name", "Bob", lines=lines).stdout
    assert "Digits must not repeat." in out
    assert "Score: Ann 2, Bob 0\nBob, set a code for Ann" in out
    assert "5432" not in out
    out = run("resume", lines=["1235", "5432"]).stdout
    assert "Score: Ann 2, Bob 3\nAnn, set a code for Bob" in out


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ("--colors 3 --no-repeats", "No code exists"),
        ("stats --preset nope", "no preset 'nope'"),
        ("maker --solver nope", "no solver 'nope'"),
        ("race --delay 11", "from 0 to 10"),
        ("race --delay nan", "from 0 to 10"),
        ("duel --name a --name a", "different names"),
    ],
)
def test_wrong_usage_exits_with_2(run, arguments, reason):
    assert reason in run(*arguments.split(), status=2).stderr


def test_the_store_loads_after_the_first_prompt_and_heavy_libraries_never():
    done = subprocess.run(
        [sys.executable, "-X", "importtime", *COMMAND[1:], "--seed", "a"],
        input="1234\n3271\n",
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    before, after = done.stdout.split("Guess 1:")
    assert "sqlalchemy" not in before
    assert "sqlalchemy" in after
    imported = {line.split("|")[-1].strip() for line in done.stdout.splitlines()}
    assert not imported & {"numpy", "numba", "PySide6", "fastapi", "rich"}


def test_shell_completion_offers_presets(run):
    words = {"COMP_WORDS": "mastermind play --preset cl", "COMP_CWORD": "3"}
    assert run(_MASTERMIND_COMPLETE="complete_bash", **words).stdout.split() == ["classic"]


def test_resume_says_what_its_board_flags_did(run):
    run("--preset", "classic", "--strict", "--seed", "a", lines=["1111", "quit"])
    assert "Only numerical (strict) was searched" in run("resume", "--strict").stdout
    named = run("resume", "--strict", "--symbols", "R,G,B,Y,O,P", lines=["quit"])
    assert "A game keeps the symbols and marks that it was begun with." in named.stdout
