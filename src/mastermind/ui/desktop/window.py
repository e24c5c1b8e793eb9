"""The window, which shows one screen at a time."""

from PySide6.QtCore import QByteArray, QSettings
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QMainWindow

from mastermind.engine import compiling
from mastermind.game.rules import Rules
from mastermind.store.folder import data_folder
from mastermind.store.history import History
from mastermind.ui.desktop import pixels, theme
from mastermind.ui.desktop.games import Games
from mastermind.ui.desktop.screen import Choices, Desk, Screen
from mastermind.ui.desktop.start import StartScreen
from mastermind.ui.desktop.work import Work


class Window(QMainWindow):
    def __init__(self, rules: Rules | None = None) -> None:
        super().__init__()
        self._settings = QSettings(str(data_folder() / "desktop.ini"), QSettings.Format.IniFormat)
        self.desk = Desk(History(), Work(), Choices(self._settings), self._show, self._home)
        self._games = Games(self.desk, lambda error: self.current.tell(error))
        self.desk.work.compiling.connect(self._note_compiling)
        self.desk.history.preload()
        if rules:
            self._preselect(rules)
        self._set_dark(self.desk.choices.get("dark", False))
        self.setWindowIcon(pixels.icon())
        self.setMinimumSize(900, 560)
        self.resize(1024, 640)
        if isinstance(geometry := self._settings.value("geometry"), QByteArray):
            self.restoreGeometry(geometry)
        self._home()

    def closeEvent(self, event: QCloseEvent) -> None:
        self._settings.setValue("geometry", self.saveGeometry())
        self._settings.sync()
        self.desk.work.close()
        self.desk.history.close()
        self.current.deleteLater()  # and its timers with it

    def _show(self, screen: Screen) -> None:
        self.desk.work.forget()
        self.current = screen
        self.setCentralWidget(screen)
        self.setWindowTitle(f"{screen.title} - Mastermind")
        screen.show()
        screen.opened()

    def _home(self) -> None:
        self._show(StartScreen(self.desk, self._games, self._set_dark))

    def _note_compiling(self) -> None:
        self.current.tell(compiling.NOTICE)

    def _set_dark(self, dark: bool) -> None:
        self.desk.choices.set("dark", dark)
        theme.apply(theme.DARK if dark else theme.LIGHT)

    def _preselect(self, rules: Rules) -> None:
        sizes = {
            "pegs": rules.pegs,
            "colors": rules.colors,
            "attempts": rules.attempts or 10,
            "repeats": rules.repeats,
        }
        self.desk.choices.set("board", rules.preset or "custom")
        for key, value in () if rules.preset else sizes.items():
            self.desk.choices.set(key, value)
