"""The daily puzzle: one code for each board and date, which counts once."""

import time
from dataclasses import replace
from datetime import date

from mastermind.game import daily, wording
from mastermind.game.draw import drawn_from
from mastermind.game.errors import InvalidDate
from mastermind.game.progress import Outcome
from mastermind.game.rules import Rules
from mastermind.game.setup import Setup
from mastermind.session.context import Context
from mastermind.session.game import Game
from mastermind.session.mode import Mode
from mastermind.session.options import Values, option
from mastermind.session.ports import GameStore
from mastermind.session.streaks import streak_of


class Daily(Mode):
    key = command = "daily"
    title = "Daily puzzle"
    about = "One code a day, the same for everyone. Keep a streak."
    order = 20
    emblem = "35?3"
    options = (
        option("day", "date", flag="--date", about="A past puzzle."),
        option("today", "today", about="The player's local date."),
    )

    def check(self, rules: Rules, values: Values) -> None:
        if values["day"]:
            daily.check_begun(date.fromisoformat(values["day"]))

    def start(self, context: Context, rules: Rules, values: Values) -> Game:
        today = daily.local_date(values["today"] and date.fromisoformat(values["today"]))
        day = date.fromisoformat(values["day"]) if values["day"] else today
        game = self.solo_game(context, Setup(rules, daily.daily_code(rules, day)))
        return replace(game, day=day, late=day < today, uid=_uid(rules, day))

    def begun(self, new: Game, store: GameStore) -> Game | None:
        """A game of the same code counts, whatever its attempt limit, variants and names."""
        assert new.day is not None
        same = store.find(new.owner or 0, new.uid)
        if same and same.version:
            return same
        codes, found = drawn_from(new.match.setup.rules), store.of_day(new.owner or 0, new.day)
        return next(
            (g for g in found if g.version and drawn_from(g.match.setup.rules) == codes), same
        )

    def heading(self, game: Game, seat: int | None) -> str:
        return f"{self.title} of {game.day}"

    def share(self, game: Game) -> str:
        """Scores without guesses give nothing away, and words read aloud better than squares."""
        view = game.match.view()
        guesses = wording.count(len(view.turns), "guess")
        won = view.outcome is Outcome.WON
        result = f"broken in {guesses}" if won else f"unbroken after {guesses}"
        hints = f", with {helped}" if (helped := wording.help_had(game.match.progress[0])) else ""
        title = f"Mastermind daily {game.day}, {wording.board_name(view.rules)}: {result}{hints}."
        scores = (wording.describe_score(turn.score, view.rules) for turn in view.turns)
        return "\n".join([title, *(f"Guess {n}: {text}." for n, text in enumerate(scores, 1))])

    def summary(self, game: Game, player: int, store: GameStore) -> list[str]:
        """The streak. A player to the west of their server may still be on the puzzle's date."""
        current = game.day and not game.late and not daily.is_over(game.day, time.time())
        today = min(game.day, daily.today()) if game.day and current else daily.today()
        rules = game.match.setup.rules
        streak = streak_of(store.results(player, rules).dailies, today, rules)
        late = ["It was played late, so it extends no streak."] if game.late else []
        return [*late, streak.sentence]

    def next_action(self, game: Game, seat: int | None) -> None:
        return None

    def check_record(self, game: Game) -> None:
        rules, day = game.match.setup.rules, game.day
        if not day or (game.uid, game.match.secret) != (
            _uid(rules, day),
            daily.daily_code(rules, day),
        ):
            raise InvalidDate("It is not the daily puzzle of its date.")


def _uid(rules: Rules, day: date) -> str:
    """Names a puzzle alike on every device, so that it counts once however it arrives."""
    board = f"{rules.pegs}-{rules.alphabet}-{int(rules.repeats)}-{rules.attempts or 0}"
    return f"daily-{day}-{board}{'' if rules.leading_zero else '-no-leading-zero'}"


MODE = Daily()
