"""Warm times of hints on every preset, and of a long history."""

import io
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np

from mastermind import PRESETS, Board, new_game, score
from mastermind.coach.advice import advise
from mastermind.coach.deductions import deduce
from mastermind.engine.codes import decode
from mastermind.engine.position import shared_position
from mastermind.engine.strategies import cached_choice
from mastermind.game.draw import draw_code
from mastermind.session import export
from mastermind.session.game import Game

GAMES = 8


def milliseconds(work: Callable[[], object]) -> float:
    cached_choice.cache_clear()
    shared_position.cache_clear()
    started = time.perf_counter()
    work()
    return (time.perf_counter() - started) * 1000


def persons_game(preset: str, number: int) -> Board:
    """Random guesses that fit, which leave the book at once."""
    board, secret = Board(PRESETS[preset]), draw_code(PRESETS[preset], str(number))
    while not board.solved:
        guess = decode(
            board.rules, shared_position(board).remaining.sample(1, np.random.PCG64(number))[0]
        )
        board = board.add(guess, score(secret, guess))
    return board


def coach(preset: str) -> None:
    advise(persons_game(preset, GAMES).upto(2))
    hints = []
    for number in range(GAMES):
        game = persons_game(preset, number)
        for done in range(len(game.turns)):
            hints += [milliseconds(partial(step, game.upto(done))) for step in (deduce, advise)]
    print(f"{preset}: slowest hint {max(hints):.0f} ms")


def finished_games(count: int) -> Iterator[Game]:
    for number in range(count):
        preset = list(PRESETS)[number % len(PRESETS)]
        match = new_game(preset, seed=str(number))
        for turn in range(4, -1, -1):
            if not match.over:
                match = match.guess(draw_code(PRESETS[preset], f"{number}{'+' * turn}"))
        yield Game("guesser", match, 1, (1,))


def history(count: int) -> None:
    with tempfile.TemporaryDirectory() as home:
        export.write(text := io.StringIO(), finished_games(count), 1)
        file = Path(home, "games.json")
        file.write_text(text.getvalue())
        run = partial(subprocess.check_output, env={**os.environ, "MASTERMIND_HOME": home})
        command = [sys.executable, "-m", "mastermind"]
        imported = milliseconds(lambda: run([*command, "import", str(file)]))
        stats = sorted(milliseconds(lambda: run([*command, "stats"])) for _ in range(3))[1]
        size = file.stat().st_size / 2**20
        print(
            f"{count:,} games, {size:.0f} MB: import {imported / 1000:.1f} s, stats {stats:.0f} ms"
        )


if __name__ == "__main__":
    for name in PRESETS:
        coach(name)
    for games in (10_000, 100_000):
        history(games)
