"""Starting each mode, and what comes between one match and the next."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from PySide6.QtGui import QGuiApplication

from mastermind.desktop.screen import Desk
from mastermind.desktop.secret import SecretScreen
from mastermind.desktop.sitting import Sequel, Sitting
from mastermind.desktop.work import Failed
from mastermind.game import daily, modes, wording
from mastermind.game.draw import draw_code
from mastermind.game.match import Match
from mastermind.game.modes import Mode
from mastermind.game.rules import Rules
from mastermind.game.setup import Remote, Seat
from mastermind.service.dailies import describe_streak, share_text
from mastermind.service.duel import Duel
from mastermind.service.local import LocalGame
from mastermind.store.errors import StoreError
from mastermind.store.records import Game


class Games:
    """Where a start can fail, `failed` hears why, and the screen that asked stays."""

    def __init__(self, desk: Desk, failed: Failed) -> None:
        self._desk, self._failed = desk, failed

    def guesser(self, rules: Rules) -> None:
        self._sit("Guesser", Mode.GUESSER, modes.guesser(rules), partial(self.guesser, rules))

    def online(self, rules: Rules, address: str, name: str) -> None:
        def ask() -> Remote:
            from mastermind.client.evaluator import Evaluator

            return Evaluator.start(rules, address, name).remote

        def sit(remote: Remote) -> None:
            again = partial(self.online, rules, address, name)
            self._sit("Guesser, online", Mode.GUESSER, modes.online(rules, remote), again)

        self._desk.work.call(ask, sit, self._failed)

    def maker(self, rules: Rules, solver: Seat) -> None:
        def sit(secret: str) -> None:
            again = partial(self.maker, rules, solver)
            self._sit("Code Maker", Mode.MAKER, modes.maker(rules, solver, secret), again)

        task = f"Set a code for {solver.name} to break"
        self._desk.show(SecretScreen(self._desk, "Code Maker", task, rules, sit, masked=False))

    def race(self, rules: Rules, solvers: Sequence[Seat], earlier: Sequence[Match] = ()) -> None:
        game = LocalGame.start(
            self._desk.history, Mode.RACE, modes.race(rules, solvers, draw_code(rules))
        )

        def sequel() -> Sequel:
            races = [*earlier, game.match]
            return Sequel(
                [wording.race_tally(races)],
                [("&Next race", partial(self.race, rules, solvers, races))],
            )

        standing = wording.race_tally(earlier) if earlier else ""
        self._desk.show(Sitting(self._desk, "Spectator", game, sequel, standing))

    def duel(self, duel: Duel) -> None:
        def sit(current: Game) -> None:
            game = LocalGame(self._desk.history, current)

            def sequel() -> Sequel:
                after = duel.after(game.game)
                return Sequel([after.standing], [("&Next round", partial(self.duel, after))])

            self._desk.show(Sitting(self._desk, "Duel", game, sequel, duel.standing))

        if duel.unfinished:
            sit(duel.unfinished)
            return
        task = "{}, set a code while {} looks away".format(*duel.roles)
        self._desk.show(
            SecretScreen(
                self._desk,
                "Duel",
                task,
                duel.rules,
                lambda code: sit(duel.next_round(code)),
                masked=True,
            )
        )

    def daily(self, rules: Rules) -> None:
        finding = partial(LocalGame.daily, self._desk.history, rules, daily.today())
        self._desk.work.store(finding, self._sit_daily, self._failed)

    def resume(self, stored: Game) -> None:
        history, game = self._desk.history, LocalGame(self._desk.history, stored)
        if stored.series:
            rounds = partial(history.series, stored.series)
            self._desk.work.store(rounds, lambda found: self.duel(Duel.of(found)), self._failed)
        elif stored.day:
            self._sit_daily(game)
        else:
            self._desk.show(Sitting(self._desk, "Resumed", game, lambda: Sequel([], [])))

    def _sit(self, title: str, mode: Mode, match: Match, again: Callable[[], None]) -> None:
        game = LocalGame.start(self._desk.history, mode, match)
        self._desk.show(
            Sitting(self._desk, title, game, lambda: Sequel([], [("&New game", again)]))
        )

    def _sit_daily(self, game: LocalGame) -> None:
        def sequel() -> Sequel:
            text, lines = share_text(game.game), []
            with suppress(StoreError):  # the game has named it
                lines = [describe_streak(game.history.stats(game.match.setup.rules).overall.streak)]
            return Sequel(
                lines, [("&Copy the result", lambda: QGuiApplication.clipboard().setText(text))]
            )

        self._desk.show(Sitting(self._desk, f"Daily puzzle of {game.game.day}", game, sequel))
