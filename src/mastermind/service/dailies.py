"""Daily puzzles as stored games: counted once, with streaks and a text to share."""

from datetime import date

from mastermind.game import daily, wording
from mastermind.game.match import Match
from mastermind.game.modes import Mode
from mastermind.game.progress import Outcome
from mastermind.game.rules import Rules
from mastermind.game.setup import Setup
from mastermind.session.game import Game
from mastermind.session.streaks import Streak


def daily_uid(rules: Rules, day: date) -> str:
    """The same on every device, so that a puzzle counts once however it arrives."""
    return f"daily-{day}-{rules.pegs}-{rules.alphabet}-{int(rules.repeats)}-{rules.attempts or 0}"


def new_daily(player: int, rules: Rules, day: date, today: date) -> Game:
    setup = Setup(rules, daily.daily_code(rules, daily.check_begun(day)))
    uid, late = daily_uid(rules, day), day < today
    return Game(Mode.DAILY, Match.start(setup), player, (player,), day=day, late=late, uid=uid)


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
