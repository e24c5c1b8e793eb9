import json
import subprocess
import sys

import pytest

from mastermind import PRESETS
from mastermind.cli.app import main
from mastermind.engine import compiling
from mastermind.engine.strategies import cached_choice
from mastermind.engine.threads import limit_threads
from tests.support import all_codes, follow

pytestmark = pytest.mark.xdist_group("kernels")


@pytest.fixture
def strategy(monkeypatch, capsys):
    """Run `mastermind strategy` in this process, which has the kernels loaded already.

    Returns the standard output, or the error message if the command is expected to fail.
    """
    monkeypatch.setenv("COLUMNS", "200")
    monkeypatch.setattr(compiling, "listeners", [])

    def strategy(flags, *more, status=0):
        cached_choice.cache_clear()
        monkeypatch.setattr(sys, "argv", ["mastermind", "strategy", *flags.split(), *more])
        with pytest.raises(SystemExit) as stopped:
            main()
        code, (out, error) = stopped.value.code, capsys.readouterr()
        if isinstance(code, str):  # Python prints such a message, and exits with 1
            code, error = 1, code
        assert code == status, error
        return error if status else out

    yield strategy
    limit_threads(None)


def test_totals_and_a_tree_that_replays(strategy, tmp_path):
    flags = "--preset classic --solver knuth --json --output"
    result = json.loads(strategy(flags, str(tmp_path / "tree.json")))
    assert [result[key] for key in ("secrets", "total", "worst")] == [1296, 5801, 5]
    assert result["mean"] == 5801 / 1296
    tree = json.loads((tmp_path / "tree.json").read_text())
    assert sum(follow(tree, secret) for secret in all_codes(PRESETS["classic"])) == 5801


def test_best_is_the_default_and_the_attempt_limit_is_ignored(strategy):
    out = strategy("--preset classic --attempts 2")
    assert "Total: 5,625 guesses for 1,296 secrets" in out
    assert "1 guess    1" in out


def test_a_sample_repeats_on_any_thread_count_and_says_that_it_sampled(strategy):
    flags = "--preset impossible --solver entropy --sample 3 --seed a --json"
    one, two = (json.loads(strategy(f"{flags} --threads {n}")) for n in (1, 2))
    assert (one["secrets"], one["sampled"], one["lengths"]) == (3, True, two["lengths"])
    assert one["move_ms_p95"] > 0


@pytest.mark.parametrize(
    ("arguments", "status", "reason"),
    [
        ("--preset impossible --solver knuth", 1, "--sample"),
        ("--preset classic --solver optimal --max-depth 4", 1, "within 4 guesses"),
        ("--output /no/such/folder/tree.json", 1, "Cannot write"),
        ("--solver knuth --max-depth 5", 2, "goes with --solver optimal"),
        ("--solver optimal --sample 5", 2, "no --sample"),
        ("--preset letters --solver optimal", 1, "with --solver best --sample"),
        ("--solver nobody", 2, "entropy, optimal."),
        ("--sample 5 --output tree.json", 2, "no tree to write"),
        ("--seed a", 2, "goes with --sample"),
        ("--opening 1123", 2, "must not repeat"),
    ],
)
def test_refusals(strategy, arguments, status, reason):
    assert reason in strategy(arguments, status=status)


@pytest.mark.parametrize("job", ["--preset hard --solver knuth", "--preset super --solver optimal"])
def test_progress_shows_and_ctrl_c_stops_cleanly(tty, tmp_path, job):
    (tmp_path / "tree.json").write_text("the old tree")
    terminal = tty("strategy", *job.split(), "--output", tmp_path / "tree.json")
    terminal.child.expect("left", timeout=200)
    terminal.child.sendintr()
    assert terminal.exit_status() == 130
    assert "Stopped." in terminal.text
    assert [path.read_text() for path in tmp_path.iterdir()] == ["the old tree"]


@pytest.mark.usefixtures("untraced")
def test_another_cpu_compiles_once_says_so_and_agrees(run, tmp_path):
    flags = ("strategy", "--preset", "classic", "--solver", "entropy", "--json")
    generic = {"NUMBA_CPU_NAME": "generic", "NUMBA_CACHE_DIR": str(tmp_path)}
    cold, warm = (run(*flags, fresh=True, **generic) for _ in range(2))
    assert (cold.stderr.strip(), warm.stderr) == (compiling.NOTICE, "")
    assert json.loads(cold.stdout)["total"] == json.loads(warm.stdout)["total"] == 5722


def test_naming_a_solver_needs_no_numpy_and_small_boards_need_no_compiler():
    program = """
import sys, mastermind as m, mastermind.cli.strategy
m.solver("entropy")
assert "numpy" not in sys.modules
for preset in ("classic", "numerical", "easy"):
    for name in ("best", "entropy"):
        assert m.play_out(m.new_game(preset, seed="a").guess("4321"), m.solver(name)).solved
print("numba" in sys.modules)
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "False\n"


def test_a_racer_that_samples_says_so(run):
    out = run("race", "--preset", "letters", "--attempts", 2, "--delay", 0, "--seed", "a").stdout
    assert "knuth chose guess 1 from a sample" in out
