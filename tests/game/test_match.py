import pytest

from mastermind import PRESETS, Rules, new_game
from mastermind.game import wording
from mastermind.game.errors import IllegalMove, InvalidCode, StaleMove, WrongGrade
from mastermind.game.match import Match
from mastermind.game.moves import Grade, Guess, Regrade
from mastermind.game.scoring import Score
from mastermind.game.setup import Seat, Setup
from mastermind.game.views import Due

CLASSIC = PRESETS["classic"]


def scripted(name, *guesses):
    return Seat(name, lambda board: guesses[len(board.turns)])


def race(*seats):
    return Match.start(Setup(CLASSIC, "1234", seats, lockstep=True))


def test_a_move_makes_a_new_match():
    start = new_game(secret="0123")
    after = start.guess("0132")
    assert start.view().turns == ()
    assert after.view().turns == (("0132", (2, 2)),)
    assert (after.view().turn, after.view().attempts_left) == (2, 11)


def test_the_secret_is_hidden_until_the_end():
    match = new_game(secret="9876").guess("1234")
    assert "9876" not in repr(match) + repr(match.view())
    assert match.guess("9876").view().secret == "9876"


def test_a_doubled_move_is_one_turn():
    move = Guess(0, 1, "1234")
    with pytest.raises(StaleMove, match="this is turn 2"):
        new_game(secret="0123").play(move).play(move)


@pytest.mark.parametrize(
    ("move", "error"),
    [
        (Guess(1, 1, "1234"), IllegalMove),
        (Guess(-1, 1, "1234"), IllegalMove),
        (Guess(0, 1, "123"), InvalidCode),
        (Grade(0, 1, Score(4, 0)), IllegalMove),
        (Regrade(0, 1, 1, Score(4, 0)), IllegalMove),
    ],
)
def test_a_move_that_is_not_due_is_refused(move, error):
    with pytest.raises(error):
        new_game(secret="0123").play(move)


def test_the_last_attempt_can_win_or_lose():
    match = new_game(Rules(1, "12", attempts=1), secret="1")
    assert match.guess("1").view().outcome == "won"
    assert match.guess("2").view().outcome == "lost"
    with pytest.raises(IllegalMove, match="no attempts left"):
        match.guess("2").guess("1")


def test_a_wrong_grade_is_refused_and_can_be_given_again():
    match = Match.start(Setup(CLASSIC, "1234", (scripted("bot", "1122"),), by_hand=True))
    assert match.view().due is Due.COMPUTER
    match = match.play(match.solver_move(0))
    assert match.view().due is Due.GRADE
    with pytest.raises(WrongGrade):
        match.play(Grade(0, 1, Score(2, 0)))
    assert match.play(Grade(0, 1, Score(1, 1))).view().turns == (("1122", (1, 1)),)


def test_a_code_kept_in_the_head_can_be_regraded():
    setup = Setup(CLASSIC, None, (scripted("bot"),), by_hand=True)
    moves = [Guess(0, 1, "1122"), Grade(0, 1, Score(0, 0)), Guess(0, 2, "3344")]
    match = Match.start(setup, [*moves, Grade(0, 2, Score(0, 0))])
    assert match.play(Regrade(0, 3, 1, Score(1, 0))).view().turns[0] == ("1122", (1, 0))
    won = match.play(Regrade(0, 3, 1, Score(4, 0))).view()
    assert (won.outcome, len(won.turns)) == ("won", 1)


def test_racers_take_turns_and_the_code_waits_for_both():
    match = race(scripted("a", "1234"), scripted("b", "1111", "1234"))
    match = match.play(match.solver_move(0))
    assert (match.view(0).due, match.view(0).secret) == (Due.RIVALS, None)
    while match.due(1) is Due.COMPUTER:
        match = match.play(match.solver_move(1))
    assert [move.seat for move in match.moves] == [0, 1, 1]
    assert wording.ending(match) == [
        "The solver a broke the code in 1 guess.",
        "The solver b broke the code in 2 guesses.",
        "a wins.",
        "The key was: 1234",
    ]


def test_no_seat_runs_ahead_in_lockstep():
    match = race(Seat("a"), Seat("b")).guess("1111")
    with pytest.raises(IllegalMove, match="not finished this round"):
        match.guess("2222")
