"""Starting each mode, and what comes between one match and the next."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from PySide6.QtGui import QGuiApplication

from mastermind.game import daily, modes, wording
from mastermind.game.draw import draw_code
from mastermind.game.match import Match
from mastermind.game.modes import Mode
from mastermind.game.rules import Rules
from mastermind.game.setup import Remote, Seat
from mastermind.service.dailies import describe_streak, share_text
from mastermind.service.duel import Duel
from mastermind.service.local import LocalGame
from mastermind.session.errors import StoreError
from mastermind.session.game import Game
from mastermind.session.statistics import report
from mastermind.ui.desktop.screen import Desk
from mastermind.ui.desktop.secret import SecretScreen
from mastermind.ui.desktop.sitting import Sequel, Sitting
from mastermind.ui.desktop.work import Failed


class Games:
    """Where a start can fail, `failed` hears why, and the screen that asked stays."""

    def __init__(self, desk: Desk, failed: Failed) -> None:
        self._desk, self._failed = desk, failed

    def guesser(self, rules: Rules) -> None:
        self._begin(Mode.GUESSER, modes.guesser(rules))

    def online(self, rules: Rules, address: str, name: str) -> None:
        def ask() -> Match:
            from mastermind.client.evaluator import Evaluator

            return modes.online(rules, Evaluator.connect(rules, Remote(address, 0, name)).remote)

        self._desk.work.call(ask, partial(self._begin, Mode.GUESSER), self._failed)

    def maker(self, rules: Rules, solver: Seat) -> None:
        def sit(secret: str) -> None:
            self._begin(Mode.MAKER, modes.maker(rules, solver, secret))

        task = f"Set a code for {solver.name} to break"
        self._desk.show(SecretScreen(self._desk, "Code Maker", task, rules, sit, masked=False))

    def race(self, rules: Rules, solvers: Sequence[Seat], earlier: Sequence[Match] = ()) -> None:
        match = modes.race(rules, solvers, draw_code(rules))
        self._watch(LocalGame.start(self._desk.history, Mode.RACE, match), earlier)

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
        elif len(stored.match.seats) > 1:
            self._watch(game, ())
        else:
            self._sit(game)

    def _begin(self, mode: Mode, match: Match) -> None:
        self._sit(LocalGame.start(self._desk.history, mode, match))

    def _sit(self, game: LocalGame) -> None:
        setup = game.match.setup
        title, again = "Guesser", partial(self.guesser, setup.rules)
        if remote := setup.evaluator:
            title, again = (
                "Guesser, online",
                partial(self.online, setup.rules, remote.url, remote.player),
            )
        elif setup.by_hand:
            title, again = "Code Maker", partial(self.maker, setup.rules, setup.seats[0])
        self._desk.show(
            Sitting(self._desk, title, game, lambda: Sequel([], [("&New game", again)]))
        )

    def _watch(self, game: LocalGame, earlier: Sequence[Match]) -> None:
        def sequel() -> Sequel:
            races, setup = [*earlier, game.match], game.match.setup
            again = partial(self.race, setup.rules, setup.seats, races)
            return Sequel([wording.race_tally(races)], [("&Next race", again)])

        standing = wording.race_tally(earlier) if earlier else ""
        self._desk.show(Sitting(self._desk, "Spectator", game, sequel, standing))

    def _sit_daily(self, game: LocalGame) -> None:
        def sequel() -> Sequel:
            text, lines = share_text(game.game), []
            with suppress(StoreError):  # the game has named it
                lines = [
                    describe_streak(
                        report(
                            game.history, 1, game.match.setup.rules, daily.today()
                        ).overall.streak
                    )
                ]
            return Sequel(
                lines, [("&Copy the result", lambda: QGuiApplication.clipboard().setText(text))]
            )

        self._desk.show(Sitting(self._desk, f"Daily puzzle of {game.game.day}", game, sequel))
