from dataclasses import replace
from datetime import UTC, date, datetime, timedelta

import pytest

from mastermind import PRESETS
from mastermind.game import daily
from mastermind.game.errors import IllegalMove, InvalidDate
from mastermind.session.errors import Overtaken
from mastermind.session.results import DailyResult
from mastermind.session.streaks import streak_of
from tests.support import guess, send, start_game

CLASSIC = PRESETS["classic"]


def result(day, won=True, late=False, days_taken=0):
    ended = datetime(day.year, day.month, day.day, 20, tzinfo=UTC) + timedelta(days_taken)
    return DailyResult(CLASSIC, day, late, won, int(ended.timestamp() * 1e6))


def march(day):
    return date(2024, 3, day)


def test_a_date_gives_the_same_code_in_every_version():
    assert {n: daily.daily_code(r, date(2026, 1, 1)) for n, r in PRESETS.items()} == {
        "numerical": "0318",
        "classic": "6332",
        "super": "55268",
        "easy": "8638",
        "hard": "980979",
        "impossible": "54922798",
        "letters": "debaacch",
    }


@pytest.mark.parametrize(("today", "current"), [(4, 1), (5, 1), (6, 0)])
def test_wins_on_days_1_2_and_4(today, current):
    assert streak_of([result(march(day)) for day in (1, 2, 4)], march(today)) == (current, 2)


def test_a_streak_counts_calendar_dates_across_a_clock_change():
    days = [date(2024, 1, 1) + timedelta(n) for n in range(1, 71)]
    assert days[-1] == march(11)
    assert streak_of(map(result, days), march(11)) == (70, 70)


@pytest.mark.parametrize("spoilt", [{"won": False}, {"late": True}, {"days_taken": 2}])
def test_a_loss_or_a_late_win_extends_no_streak(spoilt):
    results = [result(march(1)), result(march(2), **spoilt), result(march(3))]
    assert streak_of(results, march(3)) == (1, 1)


@pytest.mark.parametrize("won", [True, False])
def test_a_puzzle_played_with_the_clock_ahead_leaves_the_streak_alone(won):
    ahead = result(date(2025, 3, 1), won)
    for days in range(4):
        results = [ahead, *(result(march(n + 1)) for n in range(days))]
        assert streak_of(results, march(days or 1)) == (days, days)
        assert streak_of(results, march(9)) == (0, days)
    assert streak_of([ahead], ahead.day) == (won, won)


def test_a_flight_to_the_west_keeps_the_win_of_tomorrow():
    assert streak_of([result(march(day)) for day in (1, 2, 3)], march(2)) == (3, 3)


def test_a_future_date_is_refused_allowing_for_time_zones(history):
    first = datetime.now(daily.FIRST_ZONE).date()
    assert not start_game(history, "daily", day=str(first)).game.late
    with pytest.raises(InvalidDate):
        start_game(history, "daily", day=str(daily.today() + timedelta(3)))


def test_a_puzzle_opened_twice_is_one_game(history):
    one, two = (start_game(history, "daily", day=str(march(1))) for _ in range(2))
    guess(one, "1122")
    with pytest.raises(Overtaken):
        guess(two, "3344")
    assert two.state() == one.state()


@pytest.mark.parametrize("won", [True, False])
@pytest.mark.parametrize("days", [(1, 2), (1, 2, 3)])
def test_tomorrows_puzzle_drops_no_live_streak(days, won):
    results = [*(result(march(day)) for day in days), result(march(4), won)]
    assert streak_of(results, march(3)).current == len(days) + (won and 3 in days)


def test_one_code_counts_once_whatever_the_attempts(player):
    longer = replace(CLASSIC, attempts=11)
    session = player.start("daily")
    guess(session, "1122" if daily.daily_code(CLASSIC, daily.today()) != "1122" else "1111")
    assert player.start("daily", longer).state() == session.state()
    send(session, "resign")
    assert player.start("daily", longer).state()["board"]["outcome"] == "resigned"
    assert player.start("daily", PRESETS["easy"]).state()["version"] == 0


def test_of_two_stored_results_for_one_code_the_first_counts():
    lost = result(march(2), won=False)
    again = lost._replace(rules=replace(CLASSIC, attempts=11), won=True, ended_at=lost.ended_at + 1)
    for rules in (None, CLASSIC, again.rules):
        assert streak_of([again, result(march(1)), lost], march(2), rules) == (0, 1)


@pytest.mark.parametrize("player", ["remote", "browser"], indirect=True)
def test_a_look_at_a_daily_binds_no_limit_and_gives_no_second_try(player):
    looked_at, played = player.start("daily", replace(CLASSIC, attempts=1)), player.start("daily")
    assert played.state()["rules"]["attempts"] == 10
    send(played, "resign")
    with pytest.raises(IllegalMove, match="another game"):
        guess(looked_at, played.state()["secret"])
