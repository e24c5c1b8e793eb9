"""The strength, speed and memory of `best` on large boards, counting, and a cold first move."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time

from mastermind import PRESETS, Board, score
from mastermind.engine.remaining import Remaining
from mastermind.game.draw import draw_code

COLD_MOVE = """
import mastermind as m
m.solver("best")(m.Board(m.PRESETS["{}"]).add("4321", (0, 1)))
"""


def play(preset: str, games: int) -> None:
    flags = ["--preset", preset, "--sample", str(games), "--seed", "benchmark", "--json"]
    command = [sys.executable, "-m", "mastermind", "strategy", *flags]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        assert process.stdout is not None
        result = json.load(process.stdout)
        megabytes = os.wait4(process.pid, 0)[2].ru_maxrss / 1024
    print(
        f"{preset}: mean {result['mean']:.3f}, worst {result['worst']}, "
        f"p95 {result['move_ms_p95']:.0f} ms, {megabytes:.0f} MB",
        flush=True,
    )


def count() -> None:
    rules, times = PRESETS["impossible"], []
    Remaining(Board(rules))
    for game in range(100):
        board, secret = Board(rules), draw_code(rules, f"secret {game}")
        for turn in range(8):
            guess = draw_code(rules, f"guess {game} {turn}")
            board = board.add(guess, score(secret, guess))
            started = time.perf_counter()
            Remaining(board)
            times.append((time.perf_counter() - started) * 1000)
    print(f"count on impossible: median {sorted(times)[400]:.1f} ms, worst {max(times):.1f} ms")


def cold_move(preset: str) -> None:
    with tempfile.TemporaryDirectory() as cache:
        started, environment = time.perf_counter(), {**os.environ, "NUMBA_CACHE_DIR": cache}
        subprocess.run(
            [sys.executable, "-c", COLD_MOVE.format(preset)], env=environment, check=True
        )
        print(f"cold move on {preset}, whole process: {time.perf_counter() - started:.2f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000)
    games = parser.parse_args().games
    for preset in ("classic", "numerical"):
        cold_move(preset)
    for preset in ("hard", "letters", "impossible"):
        play(preset, games)
    count()


if __name__ == "__main__":
    main()
