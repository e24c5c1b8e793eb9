"""A person at the desktop app."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QApplication, QWidget

from mastermind.ui.desktop.window import Window


class Sitter:
    def __init__(self, qtbot):
        self.qtbot, self.window = qtbot, Window()
        self.window.show()
        self.window.activateWindow()
        qtbot.waitActive(self.window)

    @property
    def screen(self):
        return self.window.current

    def until(self, condition):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=120_000)

    def sees(self, text):
        self.until(lambda: text in self.screen.message.text())

    def control(self, name):
        for each in self.screen.findChildren(QWidget):
            text = each.text().replace("&", "") if isinstance(each, QAbstractButton) else ""
            if name in (text, each.accessibleName()) and each.isVisible():
                return each
        return None

    def click(self, *names):
        for name in names:
            self.until(lambda name=name: (found := self.control(name)) and found.isEnabled())
            control = self.control(name)
            place = control.rect().center()
            place.setX(min(place.x(), 12))
            self.qtbot.mouseClick(control, Qt.MouseButton.LeftButton, pos=place)

    def fill(self, name, text):
        self.control(name).selectAll()
        self.qtbot.keyClicks(self.control(name), str(text))

    def type(self, keys):
        for key in keys:
            named = {"\n": Qt.Key.Key_Return, "\b": Qt.Key.Key_Backspace, "\x1b": Qt.Key.Key_Escape}
            self.qtbot.keyClick(QApplication.focusWidget() or self.screen, named.get(key, key))

    def guess(self, code):
        self.until(lambda: hasattr(self.screen, "score") and self.screen.code.isEnabled())
        turn = self.view.turn
        self.type(f"{code}\n")
        self.until(lambda: self.view.turn > turn)

    @property
    def view(self):
        return self.screen.match.view()

    @property
    def secret(self):
        return self.screen.match.setup.secret

    def spoken_rows(self, seat=0):
        board = self.screen.boards[seat]
        return [board.item(row).text() for row in range(board.count())]
