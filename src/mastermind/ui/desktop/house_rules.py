"""On the house rules screen, a player chooses variants, and names their own pegs and marks."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QGridLayout, QLayout, QLineEdit

from mastermind.game import wording
from mastermind.game.colors import COLORS, Paint, palette
from mastermind.game.errors import InvalidRules
from mastermind.game.rules import MAX_COLORS, choose_rules
from mastermind.session.options import Values
from mastermind.ui.desktop.boards import HouseRules, select_size
from mastermind.ui.desktop.code_input import PegButton
from mastermind.ui.desktop.controls import ENTER, Button, column, group, label, row
from mastermind.ui.desktop.screen import Screen

if TYPE_CHECKING:
    from mastermind.ui.desktop.window import Window

SWATCHES_ACROSS = 8


class HouseRulesScreen(Screen):
    """Shows what the choices make of the chosen `board`. Nothing is kept until Done."""

    def __init__(self, main: "Window", board: Values) -> None:
        super().__init__(main, "House rules")
        self._board, self._saved = board, HouseRules.load(main.choices)
        self._strict, self._blanks = QCheckBox("&Strict"), QCheckBox("&Blanks")
        self._no_zero = QCheckBox("No leading &zero")
        self._symbols = _line("Names of the pegs", "or type names: R,G,B,Y,O,P")
        self._marks = _line("Marks", "Fermi,Pico")
        self._swatches = {
            color.name: PegButton(40, partial(self._pick, color.name), Paint("", "", "", *color))
            for color in COLORS
        }
        self._pegs = [PegButton(40, partial(self._drop, at)) for at in range(MAX_COLORS)]
        self._done = Button("&Done", self._keep, primary=True)
        groups = row(group("VARIANTS", self._variants()), group("YOUR SET", self._own_set()))
        groups.setStretch(0, 2)
        groups.setStretch(1, 3)
        reset = Button("&Usual rules", partial(self._fill, HouseRules()))
        buttons = row(self._done, reset, grow=self._done)
        self.lay_out(column(groups, self.message, buttons, grow=groups))
        self._fill(self._saved)
        for box in (self._strict, self._blanks, self._no_zero):
            box.toggled.connect(self._show_result)
        for line in (self._symbols, self._marks):
            line.textChanged.connect(self._show_result)

    def opened(self) -> None:
        self._show_result()
        self._strict.setFocus()

    def press(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            self._done.click()

    def _variants(self) -> QLayout:
        about = {
            self._strict: "Every guess must fit all the scores so far.",
            self._blanks: "A guess may leave holes.",
            self._no_zero: "On a board with a 0, no code or guess starts with it.",
        }
        for box, text in about.items():
            box.setAccessibleDescription(text)
        pairs = (column(box, label(text), spacing=2) for box, text in about.items())
        return column(*pairs, None, spacing=18)

    def _own_set(self) -> QLayout:
        grid = QGridLayout()
        grid.setSpacing(4)
        for at, (name, swatch) in enumerate(self._swatches.items()):
            swatch.set_name(name)
            grid.addWidget(swatch, *divmod(at, SWATCHES_ACROSS))
        return column(
            label("Click the colours that your set has."),
            row(grid, None),
            self._symbols,
            row(*self._pegs, None, spacing=4),
            label("Your words for an exact peg and a near one:"),
            self._marks,
            None,
        )

    @property
    def _chosen(self) -> HouseRules:
        variants = not self._no_zero.isChecked(), self._blanks.isChecked(), self._strict.isChecked()
        return HouseRules(*variants, self._symbols.text(), self._marks.text())

    @property
    def _resizing(self) -> bool:
        """A set that has just been picked gives the board its number of colours."""
        return self._chosen.names != self._saved.names

    def _fill(self, house: HouseRules) -> None:
        self._no_zero.setChecked(not house.leading_zero)
        self._blanks.setChecked(house.blanks)
        self._strict.setChecked(house.strict)
        self._symbols.setText(house.symbols)
        self._marks.setText(house.marks)

    def _pick(self, color: str) -> None:
        """Add a colour to the set, or take it out."""
        names = self._chosen.names
        if color in (lower := [name.lower() for name in names]):
            self._drop(lower.index(color))
        else:
            self._symbols.setText(", ".join([*names, color]))

    def _drop(self, at: int) -> None:
        names = self._chosen.names
        self._symbols.setText(", ".join(names[:at] + names[at + 1 :]))

    def _show_result(self) -> None:
        house = self._chosen
        for color, swatch in self._swatches.items():
            swatch.chosen = color in map(str.lower, house.names)
            swatch.update()
        try:
            paints = palette(choose_rules(symbols=house.names)) if house.names else ()
        except InvalidRules:  # which the message names
            paints = ()
        for at, peg in enumerate(self._pegs):
            peg.setVisible(at < len(paints))
            if at < len(paints):
                peg.paint = paints[at]
                peg.set_name(f"Remove {paints[at].name}")
                peg.update()
        try:
            self.tell(wording.describe_rules(house.on(self._board, resizing=self._resizing)))
            self._done.setEnabled(True)
        except InvalidRules as refusal:
            self.tell(refusal)
            self._done.setEnabled(False)

    def _keep(self) -> None:
        rules = self._chosen.on(self._board, resizing=self._resizing)
        if rules.colors != choose_rules(**self._board).colors:
            select_size(self.main.choices, rules)
        self._chosen.save(self.main.choices)
        self.main.home()


def _line(name: str, example: str) -> QLineEdit:
    line = QLineEdit(placeholderText=example)
    line.setAccessibleName(name)
    return line
