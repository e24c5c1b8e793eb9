"""Fields whose values are remembered."""

from collections.abc import Mapping, Sequence
from functools import partial

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPolygon
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QLineEdit,
    QRadioButton,
    QSpinBox,
    QWidget,
)

from mastermind.ui.desktop import theme
from mastermind.ui.desktop.controls import column
from mastermind.ui.desktop.screen import Choices


class Options(QWidget):
    """One of several values, each with its label. The first is the default."""

    changed = Signal()

    def __init__(self, choices: Choices, key: str, labels: Mapping[str, str]) -> None:
        super().__init__()
        self._choices, self._key = choices, key
        self._buttons = {value: QRadioButton(text) for value, text in labels.items()}
        self.setLayout(layout := column(*self._buttons.values()))
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(2)
        remembered = choices.get(key, "")
        self.value = remembered if remembered in labels else next(iter(labels))
        self._buttons[self.value].setChecked(True)
        for value, each in self._buttons.items():
            self._set_tab_stop(value)
            each.toggled.connect(partial(self._toggled, value))

    def focus_choice(self) -> None:
        self._buttons[self.value].setFocus()

    def _set_tab_stop(self, value: str) -> None:
        """Tab goes to the checked button, and the arrows go on from there."""
        each, policy = self._buttons[value], Qt.FocusPolicy
        each.setFocusPolicy(policy.StrongFocus if each.isChecked() else policy.ClickFocus)

    def _toggled(self, value: str, on: bool) -> None:
        self._set_tab_stop(value)
        if on:
            self.value = value
            self._choices.set(self._key, value)
            self.changed.emit()


class _DropDown(QComboBox):
    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        tip = QPoint(self.width() - 16, self.height() // 2 + 3)
        with QPainter(self) as painter:
            painter.setBrush(QColor(theme.current().ink))
            painter.drawPolygon(QPolygon([tip, tip - QPoint(6, 6), tip + QPoint(6, -6)]))


class Fields:
    def __init__(self, choices: Choices) -> None:
        self._choices = choices

    def text(self, key: str, otherwise: str) -> QLineEdit:
        field = QLineEdit(self._choices.get(key, otherwise))
        field.textChanged.connect(partial(self._choices.set, key))
        return field

    def number(self, key: str, otherwise: int, most: int) -> QSpinBox:
        field = QSpinBox(minimum=1, maximum=most)
        field.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
        field.setValue(self._choices.get(key, otherwise))
        field.valueChanged.connect(partial(self._choices.set, key))
        return field

    def flag(self, key: str, text: str, otherwise: bool) -> QCheckBox:
        field = QCheckBox(text)
        field.setChecked(self._choices.get(key, otherwise))
        field.toggled.connect(partial(self._choices.set, key))
        return field

    def choice(self, key: str, values: Sequence[str], otherwise: str) -> QComboBox:
        field = _DropDown()
        field.addItems(values)
        field.setCurrentText(self._choices.get(key, otherwise))
        field.currentTextChanged.connect(partial(self._choices.set, key))
        return field
