"""Replaying a game gives the match that playing it gave, for work in proportion to its length."""

import sys
import tracemalloc
from functools import reduce

import pytest

from mastermind import Match, Rules
from mastermind.game.moves import Grade, Guess, Hint, Join, Regrade
from mastermind.game.scoring import Score
from mastermind.game.setup import Setup

RULES = Rules(4, "123456")
MISS = Score(0, 0)

GAMES = {
    "hinted": (
        Setup(RULES, "1234"),
        [],
        lambda turn: [Hint(0, turn, 1), Hint(0, turn, 3), Guess(0, turn, "5566")],
    ),
    "graded": (
        Setup(RULES, "1234", by_hand=True),
        [],
        lambda turn: [Guess(0, turn, "5566"), Grade(0, turn, MISS)],
    ),
    "regraded": (
        Setup(RULES, None, by_hand=True),
        [],
        lambda turn: [
            Guess(0, turn, "5566"),
            Grade(0, turn, MISS),
            Regrade(0, turn + 1, 1 + turn // 2, Score(turn % 2, 1)),
        ],
    ),
    "shared": (
        Setup(RULES, "1234", (), lockstep=True, capacity=2),
        [Join(0, 1, "ann"), Join(1, 1, "bob")],
        lambda turn: [Guess(0, turn, "5566"), Guess(1, turn, "1111")],
    ),
}


def game(kind, turns):
    setup, opening, moves_of = GAMES[kind]
    return setup, [*opening, *(move for turn in range(1, turns + 1) for move in moves_of(turn))]


def work_of_replay(setup, moves):
    """The calls made, and the bytes that each move needed beyond those held before it."""
    calls = allocated = 0

    def count_call(*_):
        nonlocal calls
        calls += 1

    def metered():
        nonlocal allocated
        for move in moves:
            tracemalloc.reset_peak()
            held = tracemalloc.get_traced_memory()[0]
            yield move
            allocated += tracemalloc.get_traced_memory()[1] - held

    tracemalloc.start()
    sys.setprofile(count_call)
    try:
        Match.start(setup, metered())
    finally:
        sys.setprofile(None)
        tracemalloc.stop()
    return calls, allocated


@pytest.mark.parametrize("kind", GAMES)
def test_ten_times_the_moves_take_ten_times_the_work(kind):
    short, long = (work_of_replay(*game(kind, turns)) for turns in (50, 500))
    assert long[0] < 12 * short[0]
    assert long[1] < 12 * short[1]


@pytest.mark.parametrize("kind", GAMES)
def test_a_replayed_match_is_the_played_one_and_stays_as_it_is(kind):
    setup, moves = game(kind, 5)
    played, replayed = reduce(Match.play, moves, Match.start(setup)), Match.start(setup, moves)
    reduce(Match.play, GAMES[kind][2](6), replayed)
    assert replayed == played
    assert hash(replayed) == hash(played)
    assert replayed.moves == tuple(moves)
