"""The second half of a double click, or of a doubled Enter, is kept from what the first brought."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QApplication, QWidget

from mastermind.ui.desktop.controls import ENTER


class DoubleFilter(QObject):
    """Sees a window's input before any of its widgets does."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self._clicked: QWidget | None = None
        self._entered_at: int | None = None  # if the latest input was an Enter
        window.winId()  # which makes the handle
        window.windowHandle().installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:  # noqa: N802
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            return self._is_second_enter(event)
        if isinstance(event, QMouseEvent):
            under = self._window.childAt(event.position().toPoint())
            if event.type() == QEvent.Type.MouseButtonRelease:
                self._clicked, self._entered_at = under, None
            return event.type() == QEvent.Type.MouseButtonDblClick and under is not self._clicked
        return False

    def _is_second_enter(self, event: QKeyEvent) -> bool:
        before, now = self._entered_at, event.timestamp() if event.key() in ENTER else None
        self._entered_at = now
        if before is None or now is None:
            return False
        return now - before < QApplication.doubleClickInterval()
