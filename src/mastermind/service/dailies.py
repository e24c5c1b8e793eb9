"""Daily puzzles as stored games: counted once, with streaks and a text to share."""

from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from mastermind.game import daily, wording
from mastermind.game.match import Match
from mastermind.game.modes import Mode
from mastermind.game.progress import Outcome
from mastermind.game.rules import Rules
from mastermind.game.setup import Setup
from mastermind.session.game import DailyResult, Game


class Streak(NamedTuple):
    current: int
    best: int


NO_STREAK = Streak(0, 0)


def daily_uid(rules: Rules, day: date) -> str:
    """The same on every device, so that a puzzle counts once however it arrives."""
    return f"daily-{day}-{rules.pegs}-{rules.alphabet}-{int(rules.repeats)}-{rules.attempts or 0}"


def new_daily(player: int, rules: Rules, day: date, today: date) -> Game:
    setup = Setup(rules, daily.daily_code(rules, daily.check_begun(day)))
    uid, late = daily_uid(rules, day), day < today
    return Game(Mode.DAILY, Match.start(setup), player, (player,), day=day, late=late, uid=uid)


def streak_of(results: Iterable[DailyResult], today: date) -> Streak:
    """Days in a row with a puzzle won on time. Today's may still be unplayed."""
    timely = [r for r in results if not r.late and not daily.is_over(r.day, r.ended_at / 1e6)]
    runs: dict[int, int] = {}
    for day in sorted({result.day.toordinal() for result in timely if result.won}):
        runs[day] = runs.get(day - 1, 0) + 1
    last = max([today.toordinal() - 1, *(result.day.toordinal() for result in timely)])
    return Streak(runs.get(last, 0), max(runs.values(), default=0))


def describe_streak(streak: Streak) -> str:
    return f"Daily streak: {wording.count(streak.current, 'day')} (best {streak.best})"


def share_text(game: Game) -> str:
    """Scores without guesses give nothing away, and words read aloud better than squares."""
    view = game.match.view()
    guesses = wording.count(len(view.turns), "guess")
    result = f"broken in {guesses}" if view.outcome is Outcome.WON else f"unbroken after {guesses}"
    hints = f", with {wording.count(view.hints, 'hint')}" if view.hints else ""
    title = f"Mastermind daily {game.day}, {wording.board_name(view.rules)}: {result}{hints}."
    scores = (wording.describe_score(turn.score) for turn in view.turns)
    return "\n".join([title, *(f"Guess {n}: {text}." for n, text in enumerate(scores, 1))])
