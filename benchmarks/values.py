"""Warm times of reviews, how many rows are proved, and the error of the estimates."""

import random
import time
from collections.abc import Callable, Iterator
from functools import cache
from statistics import fmean
from unittest.mock import patch

from mastermind import PRESETS, Board, Position, Rules, Value, review, score
from mastermind.coach.review import rate
from mastermind.engine import proving, valuing
from mastermind.engine.position import shared_position
from mastermind.engine.strategies import cached_choice
from mastermind.game.draw import code_at

GAMES = 30
ROWS = 6
POSITIONS = 30
GUESSES = 4


def any_code(rules: Rules, chance: random.Random) -> str:
    return code_at(rules, chance.randrange(rules.size))


def game(rules: Rules, seed: int) -> Board:
    """Six random guesses. In every other game each is the lowest of four, so that they overlap."""
    chance = random.Random(seed)
    board, secret = Board(rules), any_code(rules, chance)
    while len(board.turns) < ROWS and not board.solved:
        guess = min((any_code(rules, chance) for _ in range(1 + seed % 2 * 3)), key=sorted)
        board = board.add(guess, score(secret, guess))
    return board


def reviews(preset: str) -> None:
    for seed in range(GAMES, GAMES + 4):
        list(review(game(PRESETS[preset], seed)))
    games, rows, estimated = [], [], []
    for seed in range(GAMES):
        for cached in (rate, cached_choice, shared_position):
            cached.cache_clear()
        started = last = time.perf_counter()
        for row in review(game(PRESETS[preset], seed)):
            rows.append(time.perf_counter() - last)
            last += rows[-1]
            estimated += [row.before] if row.estimate else []
        games.append(last - started)
    print(
        f"{preset}: review {fmean(games):.2f} s, slowest {max(games):.2f} s; "
        f"slowest row {max(rows):.2f} s; {len(rows) - len(estimated)} of {len(rows)} rows proved; "
        f"fewest codes in an estimate {min(estimated, default='-')}"
    )


def positions(rules: Rules, fewest: int, most: int) -> Iterator[tuple[Board, list[str]]]:
    """Yield boards with so many codes left, each with guesses: half possible, and half any."""
    boards = (game(rules, seed).upto(rows) for seed in range(10_000) for rows in range(1, ROWS))
    sized = (board for board in boards if fewest <= Position(board).count <= most)
    for seed, board in zip(range(POSITIONS), sized, strict=False):
        chance = random.Random(seed)
        guesses = chance.sample(Position(board).codes(), GUESSES // 2)
        yield board, guesses + [any_code(rules, chance) for _ in range(GUESSES // 2)]


@cache
def proved(board: Board, guesses: tuple[str, ...]) -> list[Value]:
    """Value a position and some guesses in it, with no budget."""
    limits = dict.fromkeys(("PROMISED_WORK", "PROMISED_CODES", "SEARCHED_UP_TO"), 10**12)
    with patch.dict(vars(proving), limits):
        values = [Position(board).value(guess) for guess in (None, *guesses)]
    assert all(value.proved for value in values)
    return values


def errors(
    name: str, preset: str, fewest: int, most: int, method: Callable[[Position, str], Value]
) -> None:
    """Compare estimates with the truth, in guesses for each code left, as a review uses them."""
    of_totals, of_costs = [], []
    for board, guesses in positions(PRESETS[preset], fewest, most):
        position, (best, *truths) = Position(board), proved(board, tuple(guesses))
        engine = method(position, position.value().guess)
        for true in truths:
            total = method(position, true.guess).total
            of_totals.append(abs(total - true.total) / position.count)
            cost = max(0, total - engine.total)
            of_costs.append(abs(cost - (true.total - best.total)) / position.count)
    print(
        f"{name}, {preset} with {fewest}-{most} codes: mean off by {fmean(of_totals):.3f}, "
        f"at most {max(of_totals):.3f}; cost by {fmean(of_costs):.3f}, at most {max(of_costs):.3f}"
    )


if __name__ == "__main__":
    for each in PRESETS:
        reviews(each)
    errors("Search and play-out", "super", 101, 200, Position.value)
    errors("Search and play-out", "easy", 101, 200, Position.value)
    for each, sizes in (("super", (101, 200)), ("numerical", (300, 1440))):
        errors("Possible codes only", each, *sizes, valuing.played_with_possible_codes)
        errors("Part sizes", each, *sizes, valuing.judged_by_sizes)
