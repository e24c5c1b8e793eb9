"""With these controls, a spectator sets the delay between rounds, pauses and steps."""

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QSlider, QWidget

from mastermind.session.actions import MAX_DELAY
from mastermind.ui.desktop.choices import Choices
from mastermind.ui.desktop.controls import Button, label, row, toggle

STEPS_A_SECOND = 2


class Pace(QWidget):
    """After `wait`, `due` is sent once: when the delay has passed, or on a step."""

    due = Signal()

    def __init__(self, choices: Choices) -> None:
        super().__init__()
        self._choices, self._waiting = choices, False
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._go)
        self._delay = QSlider(Qt.Orientation.Horizontal)
        self._delay.setMaximum(MAX_DELAY * STEPS_A_SECOND)
        self._delay.setPageStep(STEPS_A_SECOND)
        self._delay.setAccessibleName("Delay, in half seconds")
        self._delay.setValue(choices.get("half_seconds", STEPS_A_SECOND))
        self._delay.valueChanged.connect(self._changed)
        self._shown = label()
        self._shown.setBuddy(self._delay)
        self._shown.setFixedWidth(120)
        self._pause = toggle("&Pause", False, lambda _: self._changed())
        step = Button("&Step", self._step, repeatable=True)
        self.setLayout(row(self._shown, self._delay, self._pause, step))
        self._changed()

    def wait(self) -> None:
        self._waiting = True
        self._changed()

    def _changed(self) -> None:
        seconds = self._delay.value() / STEPS_A_SECOND
        self._shown.setText(f"&Delay {seconds:g} s")
        self._choices.setValue("half_seconds", self._delay.value())
        self._timer.stop()
        if self._waiting and not self._pause.isChecked():
            self._timer.start(int(seconds * 1000))

    def _step(self) -> None:
        self._pause.setChecked(True)
        self._go()

    def _go(self) -> None:
        if self._waiting:
            self._waiting = False
            self._timer.stop()
            self.due.emit()
