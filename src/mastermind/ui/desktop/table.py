"""The widgets of a game. Only the input that is due is enabled."""

from collections.abc import Callable, Sequence

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QPushButton, QScrollArea

from mastermind.game import wording
from mastermind.game.match import Match
from mastermind.game.views import Due
from mastermind.ui.desktop.board import BoardList
from mastermind.ui.desktop.controls import announce, boxed, button, column, label, row
from mastermind.ui.desktop.inputs import ENTER, WIDTH, CodeInput, ScoreInput
from mastermind.ui.desktop.pace import Pace
from mastermind.ui.desktop.screen import Desk, Screen

Offer = tuple[str, Callable[[], object]]


class Table(Screen):
    """`left` has the codes left after each row, for the seats that show them."""

    def __init__(self, desk: Desk, title: str, match: Match) -> None:
        super().__init__(desk, title)
        self.match, self.busy = match, False
        self.left: dict[int, Sequence[int]] = {}
        rules, seats = match.setup.rules, match.seats
        self.boards = [BoardList(f"Board of {seat.name}") for seat in seats]
        self.statuses = [label(name="heading") for _ in seats]
        self.code, self.score = CodeInput(rules, "Submit guess"), ScoreInput(rules.pegs)
        self.pace, self.footnote = Pace(desk.choices), label()
        self.hint, self.assist, self.resign = map(QPushButton, ("&Hint", "&Assist", "&Resign"))
        self.assist.setCheckable(True)
        self.offers: list[QPushButton] = []
        self._typed_ahead: list[QKeyEvent] = []  # pegs for the next row, while this one is scored
        self.code.changed.connect(self._draw_boards)

        self.side_by_side = len(seats) > 1
        self._offered = (row if self.side_by_side else column)()
        lanes = row(*(column(*lane) for lane in zip(self.statuses, self.boards, strict=True)))
        tools = row(self.hint, self.assist, self.resign)
        inputs = column(self.code, self.score, self.message, self._offered, self.footnote)
        if self.side_by_side:
            body = column(lanes, inputs, row(self.pace, tools))
        else:
            self.pace.hide()
            inputs.addStretch(1)
            side = QScrollArea(widgetResizable=True)
            side.setWidget(boxed(inputs))
            side.setFocusPolicy(self.footnote.focusPolicy())
            (panel := boxed(column(side, tools, self.pace))).setFixedWidth(WIDTH + 14)
            body = row(lanes, panel)
        body.setStretch(0, 1)
        self.lay_out(body, f"{wording.board_name(rules)}: {wording.describe_rules(rules)}")

    def show_match(self, match: Match) -> None:
        for seat, (before, now) in enumerate(zip(self.match.progress, match.progress, strict=True)):
            for number in now.board.rows[before.guesses :]:
                who = f"{match.seats[seat].name}. " * self.side_by_side
                announce(self, who + wording.describe_turn(number, now.board.turns[number - 1]))
        moved_on = match.view().turn != self.match.view().turn
        self.match = match
        if moved_on:
            self.code.clear()
            self.score.clear()
        self.set_busy(False)
        typed, self._typed_ahead = self._typed_ahead, []
        for event in typed * moved_on:
            self.press(event)

    def set_busy(self, busy: bool) -> None:
        match, self.busy = self.match, busy
        due, person = match.due(0), match.seats[0].solver is None
        if not self.pace.isAncestorOf(self.focusWidget() or self):
            self.boards[0].setFocus()
        self.code.setVisible(person and not match.over)
        self.score.setVisible(match.setup.by_hand and not match.over)
        self.code.setEnabled(due is Due.GUESS and not busy)
        self.score.setEnabled(due is Due.GRADE and not busy)
        for coach in (self.hint, self.assist):
            coach.setVisible(person and not match.over)
        self.hint.setEnabled(self.code.isEnabled())
        self.resign.setVisible(not match.over and not self.side_by_side)
        self.resign.setEnabled(not busy)
        self._draw_boards()

    def offer(self, text: object, *offers: Offer) -> None:
        """A message, and what can be done about it."""
        self.tell(str(text))
        for old in self.offers:
            old.hide()
            old.deleteLater()
        self.offers = [button(name, press) for name, press in offers]
        for each in self.offers:
            self._offered.addWidget(each)

    def show_left(self, seat: int, left: Sequence[int]) -> None:
        self.left[seat] = left
        self._draw_boards()

    def press(self, event: QKeyEvent) -> None:
        for entry in (self.code, self.score):
            if entry.isEnabled():
                self.boards[0].setFocus()
                entry.take(event)
                return
        if self.code.isVisible() and event.key() not in ENTER:
            self._typed_ahead.append(event.clone())

    def _draw_boards(self) -> None:
        maker = self.match.setup
        for seat, (board, status) in enumerate(zip(self.boards, self.statuses, strict=True)):
            view, progress = self.match.view(seat), self.match.progress[seat]
            draft = self.code.symbols if view.due is Due.GUESS else None
            secret = maker.secret if maker.by_hand else view.secret
            board.show_view(view, secret, draft, self.left.get(seat, ()))
            standing = wording.standing(progress) if view.outcome else wording.attempts_left(view)
            status.setText(f"{view.name[:24]}: {standing}")
