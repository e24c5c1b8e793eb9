"""Streaks of daily puzzles, derived from their dated results."""

from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from mastermind.game import daily
from mastermind.game.draw import drawn_from
from mastermind.game.rules import Rules
from mastermind.game.wording import count
from mastermind.session.results import DailyResult


class Streak(NamedTuple):
    current: int
    best: int

    @property
    def sentence(self) -> str:
        return f"Daily streak: {count(self.current, 'day')} (best {self.best})"


NO_STREAK = Streak(0, 0)


def streak_of(results: Iterable[DailyResult], today: date, rules: Rules | None = None) -> Streak:
    """Days in a row with a puzzle won on time, on one board or any. Today's may be unplayed.

    Boards that differ only in attempts, blanks or strictness share a code, of which the first
    result counts.
    A win of a later date counts if it follows on with no gap, as it does after a flight to the
    west. One that a wrong clock gave counts when its day comes.
    """
    first: dict[tuple[date, Rules], DailyResult] = {}
    for result in sorted(results, key=lambda each: each.ended_at):
        codes = drawn_from(result.rules)
        if rules is None or codes == drawn_from(rules):
            first.setdefault((result.day, codes), result)
    timely = [
        r for r in first.values() if not r.late and not daily.is_over(r.day, r.ended_at / 1e6)
    ]
    played = {result.day.toordinal() for result in timely if result.won or result.day <= today}
    last = today.toordinal() - 1
    while last + 1 in played:
        last += 1
    runs: dict[int, int] = {}
    for day in sorted({result.day.toordinal() for result in timely if result.won}):
        if day <= last:
            runs[day] = runs.get(day - 1, 0) + 1
    return Streak(runs.get(last, 0), max(runs.values(), default=0))
