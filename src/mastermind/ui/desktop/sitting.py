"""One match in the window. It reacts to the input that is due, never to the mode."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from mastermind.coach.explanations import explain
from mastermind.engine.solvers import DEFAULT_SOLVER
from mastermind.game import wording
from mastermind.game.errors import InvalidCode, MastermindError, NoCodeFits, WrongGrade
from mastermind.game.match import Match
from mastermind.game.moves import Grade, Guess, Move, Resign
from mastermind.game.scoring import Score, score
from mastermind.game.setup import Remote
from mastermind.game.views import Due
from mastermind.service import reports
from mastermind.service.hints import hint_moves, next_hint
from mastermind.service.local import LocalGame
from mastermind.service.solving import regrades
from mastermind.session import api_types
from mastermind.session.errors import Overtaken
from mastermind.ui.desktop import thinking
from mastermind.ui.desktop.review import ReviewScreen
from mastermind.ui.desktop.screen import Desk
from mastermind.ui.desktop.table import Offer, Table


class Sequel(NamedTuple):
    """What follows a match: more to say, and the ways to go on."""

    lines: list[str]
    offers: list[Offer]


class Sitting(Table):
    """`sequel` is asked on the disk's thread once the match is over. `standing` is kept in view."""

    def __init__(
        self,
        desk: Desk,
        title: str,
        game: LocalGame,
        sequel: Callable[[], Sequel],
        standing: str = "",
    ) -> None:
        super().__init__(desk, title, game.match)
        self.game, self._sequel, self._standing = game, sequel, standing
        self._corrected_row = 0
        self.code.submitted.connect(self._guess)
        self.code.changed.connect(self._withdraw_offers)
        self.score.submitted.connect(self._grade)
        self.pace.due.connect(self._think)
        self.hint.clicked.connect(self._hint)
        self.resign.clicked.connect(self._resign)
        self.assist.setChecked(desk.choices.get("assist", False))
        self.assist.toggled.connect(self._toggle_assist)

    def opened(self) -> None:
        self._proceed()

    def _proceed(self, said: object = "") -> None:
        self.show_match(match := self.game.match)
        trouble = self.game.trouble and f"{self.game.trouble} This game goes on unsaved."
        self.offer(said or trouble or self._prompt())
        self._count()
        waiting = [match.progress[s].guesses for s in match.present if match.due(s) is Due.COMPUTER]
        if match.over:
            self.desk.work.store(self._sequel, self._finish, self.tell)
        elif (
            waiting
            and self.side_by_side
            and min(waiting) == max(p.guesses for p in match.progress) > 0
        ):
            self.pace.wait()
        elif waiting:
            self._think()

    def _prompt(self) -> str:
        view = self.match.view()
        if view.due is Due.GRADE:
            return f"{view.name} guesses {view.pending}. Score it: black, then white."
        first = view.due is Due.GUESS and not view.turns
        return "Click or type the pegs. Black is exact: the right place. White is near." * first

    def _play(self, *moves: Move, then: Callable[[], object] | None = None) -> None:
        self.set_busy(True)
        playing = partial(self.game.play, *moves)
        self.desk.work.store(playing, lambda _: (then or self._proceed)(), self._refused)

    def _refused(self, error: MastermindError, retry: Callable[[], object] | None = None) -> None:
        self.set_busy(False)
        if isinstance(error, Overtaken):
            self._proceed(f"{error} The board is reloaded; your move was not played.")
        elif isinstance(error, WrongGrade):
            self.score.clear()
            self.offer(error, ("&Why?", self._explain))
        elif isinstance(error, NoCodeFits):
            diagnosing = partial(reports.solution, self.match.view().board, DEFAULT_SOLVER)
            self.desk.work.think(diagnosing, self._mend, self.tell)
        elif retry:
            self.offer(f"{error} No attempt was used.", ("&Try again", retry))
        else:
            self.offer(error)

    def _withdraw_offers(self) -> None:
        """They were about the row as it stood."""
        if self.offers:
            self.offer("")

    def _guess(self, code: str) -> None:
        view = self.match.view()
        try:
            view.rules.check(code)
        except InvalidCode as refusal:
            self.offer(refusal)
            return

        def ask(question: str | None) -> None:
            self.set_busy(False)
            if question:
                self.offer(question, ("&Play it", partial(self._send, Guess(0, view.turn, code))))
            else:
                self._send(Guess(0, view.turn, code))

        repeated = wording.repeat_question(view.board, code)
        if repeated or not self.assist.isChecked() or view.board.fits(code):
            ask(repeated)
        else:
            self.set_busy(True)
            self.desk.work.think(partial(thinking.warning, view.board, code), ask, self._refused)

    def _send(self, guess: Guess) -> None:
        self.offer("")
        if (remote := self.match.setup.evaluator) is None:
            self._play(guess)
            return
        self.set_busy(True)
        self.tell(f"Asking {remote.url}...")
        failed = partial(self._refused, retry=partial(self._send, guess))
        self.desk.work.call(
            partial(_evaluate, self.match, remote, guess), partial(self._play, guess), failed
        )

    def _grade(self, given: Score) -> None:
        view = self.match.view()
        if view.pending:
            self._play(Grade(0, view.turn, given))
        else:
            self.score.clear()
            self._play(*regrades(view.rules, view.turn, [(self._corrected_row, given)]))

    def _explain(self) -> None:
        secret, guess = self.match.setup.secret or "", self.match.view().pending or ""
        self.offer(
            f"{explain(secret, guess)} That is {wording.describe_score(score(secret, guess))}."
        )

    def _think(self) -> None:
        self.set_busy(True)
        failed = partial(self._refused, retry=self._think)
        self.desk.work.think(
            self.match.computer_move, lambda move: self._play(*filter(None, [move])), failed
        )

    def _mend(self, found: api_types.Solution) -> None:
        view = self.match.view()
        fixes = [
            [(c["row"], Score(c["exact"], c["near"])) for c in each]
            for each in found["corrections"]
        ]
        plays = (partial(self._play, *regrades(view.rules, view.turn, fix)) for fix in fixes)
        again = ((f"Score row {n} again", partial(self._rescore, n)) for n in view.board.rows)
        self.offer(found["sentence"], *zip(found["offers"], plays, strict=True), *again)

    def _rescore(self, row: int) -> None:
        self._corrected_row = row
        self.offer(f"Score row {row} again: black, then white.", ("&Back", self._proceed))
        self.score.setEnabled(True)

    def _hint(self) -> None:
        hint = next_hint(self.match, 0)

        def tell() -> None:
            last = self.match.setup.last_hint
            telling = partial(thinking.hint, self.game.match.view(), hint.step, last)
            self.desk.work.think(telling, self._proceed, self._proceed)

        self._play(*hint_moves(self.match, hint), then=tell)

    def _resign(self) -> None:
        give_up = partial(self._play, Resign(0, self.match.view().turn))
        self.offer("Give up this game?", ("&Yes, resign", give_up), ("&No", self._proceed))

    def _toggle_assist(self, on: bool) -> None:
        self.desk.choices.set("assist", on)
        self.boards[0].setFocus()
        self._count()

    def _count(self) -> None:
        person = self.match.seats[0].solver is None
        wanted = self.assist.isChecked() or not person
        self._show_footnote("")
        for seat, progress in enumerate(self.match.progress):
            if not wanted:
                self.show_left(seat, ())
            elif progress.guesses and (person or len(self.left.get(seat, ())) != progress.guesses):
                counted = partial(self._counted, seat, person)
                self.desk.work.think(partial(thinking.known, progress.board), counted, self.tell)

    def _counted(
        self, seat: int, person: bool, known: tuple[tuple[int, ...], tuple[str, ...]]
    ) -> None:
        left, symbols = known
        if not person or self.assist.isChecked():
            self.show_left(seat, left)
            self._show_footnote(
                wording.possible_symbols(symbols, "\n  ") * (person and not self.match.over)
            )

    def _show_footnote(self, more: str) -> None:
        self.footnote.setText("\n".join(filter(None, [self._standing, more])))
        self.footnote.setVisible(bool(self.footnote.text()))

    def _finish(self, sequel: Sequel) -> None:
        self._standing = ""
        self._show_footnote("")
        ending = (" " if self.side_by_side else "\n").join(wording.ending(self.match))
        text = "\n".join(filter(None, [ending, *sequel.lines, self.game.trouble]))
        review = ReviewScreen.opener(self.desk, self.game.game, sequel.offers[:1])
        self.offer(text, *sequel.offers, ("Re&view", review))


def _evaluate(match: Match, remote: Remote, guess: Guess) -> Grade:
    from mastermind.client.evaluator import Evaluator

    return Grade(
        0, guess.turn, Evaluator(match.setup.rules, remote).grade(match.view().board, guess.code)
    )
