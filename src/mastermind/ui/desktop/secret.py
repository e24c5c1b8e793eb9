"""Setting a code."""

from collections.abc import Callable

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox

from mastermind.game import wording
from mastermind.game.errors import InvalidCode
from mastermind.game.rules import Rules
from mastermind.ui.desktop.controls import boxed, column, label, row
from mastermind.ui.desktop.inputs import WIDTH, CodeInput
from mastermind.ui.desktop.screen import Desk, Screen


class SecretScreen(Screen):
    def __init__(
        self,
        desk: Desk,
        title: str,
        task: str,
        rules: Rules,
        use: Callable[[str], None],
        *,
        masked: bool,
    ) -> None:
        super().__init__(desk, title)
        self._rules, self._use = rules, use
        self.code = CodeInput(rules, "Use this code", masked=masked)
        self.code.submitted.connect(self._check)
        hide = QCheckBox("&Hide the pegs")
        hide.setChecked(masked)
        hide.toggled.connect(self.code.set_masked)
        panel = boxed(
            column(
                label(task, "heading"),
                label(wording.code_shape(rules)),
                self.code,
                hide,
                self.message,
            )
        )
        panel.setFixedWidth(WIDTH)
        self.lay_out(column(None, row(None, panel, None), None))

    def opened(self) -> None:
        self.setFocus()

    def press(self, event: QKeyEvent) -> None:
        self.setFocus()
        self.code.take(event)

    def _check(self, code: str) -> None:
        try:
            self._use(self._rules.check(code, "Code"))
        except InvalidCode as refusal:
            self.tell(refusal)
