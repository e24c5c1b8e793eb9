"""The start screen: a mode, a board, and who plays."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QCheckBox, QFormLayout, QGroupBox, QLayout, QStackedWidget, QWidget

from mastermind.engine.solvers import DEFAULT_SOLVER, RACERS, SOLVERS, solver_seats
from mastermind.game import wording
from mastermind.game.errors import MastermindError
from mastermind.game.notation import parse_name
from mastermind.game.rules import MAX_ATTEMPTS, MAX_COLORS, MAX_PEGS, PRESETS, Rules, choose_rules
from mastermind.service.duel import DEFAULT_NAMES, Duel
from mastermind.session.game import LOCAL_PLAYER, Game
from mastermind.ui.desktop import pixels, theme
from mastermind.ui.desktop.controls import boxed, button, column, label, row
from mastermind.ui.desktop.fields import Fields, Options
from mastermind.ui.desktop.games import Games
from mastermind.ui.desktop.inputs import ENTER
from mastermind.ui.desktop.review import ReviewScreen
from mastermind.ui.desktop.screen import Desk, Screen
from mastermind.ui.desktop.stats import StatsScreen

BOARDS = {"classic": "Classic 4x6", "super": "Advanced 5x8"} | {
    name: f"{name.capitalize()} {rules.pegs}x{rules.colors}"
    for name, rules in PRESETS.items()
    if name not in ("classic", "super")
}
TITLE, DOT = "MASTERMIND", 8


class Way(NamedTuple):
    """A mode as it is offered: what it is, what it asks for, and how it starts."""

    about: str
    fields: dict[str, QWidget]
    start: Callable[[Rules], None]


class StartScreen(Screen):
    def __init__(self, desk: Desk, games: Games, set_dark: Callable[[bool], None]) -> None:
        super().__init__(desk, "Start")
        self._games, fields = games, Fields(desk.choices)
        self._ways = _ways(games, fields)
        self.modes = Options(desk.choices, "mode", {name: name for name in self._ways})
        self.boards = Options(desk.choices, "board", BOARDS | {"custom": "Custom"})
        self._pegs = fields.number("pegs", 4, MAX_PEGS)
        self._colors = fields.number("colors", 6, MAX_COLORS)
        self._attempts = fields.number("attempts", 10, MAX_ATTEMPTS)
        self._repeats = fields.flag("repeats", "Pegs may repeat", True)
        sizes = _form({"Pegs": self._pegs, "Colours": self._colors, "Attempts": self._attempts})
        self._custom, self._about = boxed(column(sizes, self._repeats)), label()
        self._details = QStackedWidget()
        for way in self._ways.values():
            self._details.addWidget(boxed(column(label(way.about), _form(way.fields), None)))
        self._start = button("&Start", self._begin, primary=True)
        self._resume, self._review = (
            button("&Resume", self._go_on),
            button("Re&view last game", self._look_back),
        )
        self._unfinished: Game | None = None
        self._finished: Game | None = None
        dark = QCheckBox("&Dark")
        dark.setChecked(theme.current() is theme.DARK)
        dark.toggled.connect(set_dark)

        groups = row(
            _group("MODE", column(self.modes, None)),
            _group("BOARD", column(self.boards, self._about, self._custom, None)),
            _group("PLAYERS", column(self._details)),
        )
        for index, share in enumerate((2, 3, 3)):
            groups.setStretch(index, share)
        statistics = button("S&tatistics", lambda: desk.show(StatsScreen(desk)))
        actions = row(self._start, self._resume, self._review, statistics, dark)
        actions.setStretch(0, 1)
        self.setLayout(layout := column(groups, self.message, actions))
        layout.setStretch(0, 1)
        layout.setContentsMargins(24, 9 * DOT + 12, 24, 16)
        for options in (self.modes, self.boards):
            options.changed.connect(self._chosen)
        self._chosen()

    def opened(self) -> None:
        history = self.desk.history
        self._found((None, None))
        self.desk.work.store(
            lambda: (history.latest(), history.latest(over=True)), self._found, self.tell
        )
        self.modes.focus_choice()

    def press(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            self._start.click()

    def tell(self, text: str | MastermindError) -> None:
        super().tell(text)
        self._start.setEnabled(True)

    def paintEvent(self, event: QPaintEvent) -> None:
        left = (self.width() - (6 * len(TITLE) - 1) * DOT) // 2
        with QPainter(self) as painter:
            for index, char in enumerate(TITLE):
                pixels.letter(
                    painter, char, left + 6 * DOT * index, 18, DOT, theme.current().ink, 1
                )

    def _chosen(self) -> None:
        preset = PRESETS.get(self.boards.value)
        self._details.setCurrentIndex(list(self._ways).index(self.modes.value))
        self._custom.setVisible(preset is None)
        self._about.setText(wording.describe_rules(preset) if preset else "")
        self._about.setVisible(preset is not None)

    def _found(self, games: tuple[Game | None, Game | None]) -> None:
        self._unfinished, self._finished = games
        if self._finished and self._finished.series and not self._finished.imported:
            self._unfinished = self._unfinished or self._finished  # a duel, between its rounds
        self._resume.setEnabled(self._unfinished is not None)
        self._review.setEnabled(self._finished is not None)

    def _go_on(self) -> None:
        if self._unfinished:
            self._games.resume(self._unfinished)

    def _look_back(self) -> None:
        if self._finished:
            ReviewScreen.opener(self.desk, self._finished, [])()

    def _begin(self) -> None:
        self.tell("Starting...")
        self._start.setEnabled(False)
        try:
            rules = PRESETS.get(self.boards.value) or choose_rules(
                pegs=self._pegs.value(),
                colors=self._colors.value(),
                repeats=self._repeats.isChecked(),
                attempts=self._attempts.value(),
            )
            self._ways[self.modes.value].start(rules)
        except MastermindError as refusal:
            self.tell(refusal)


def _ways(games: Games, fields: Fields) -> dict[str, Way]:
    host, port = fields.text("host", "127.0.0.1"), fields.number("port", 8080, 65535)
    name, solver = fields.text("name", "player"), fields.choice("solver", SOLVERS, DEFAULT_SOLVER)
    racers = [fields.choice(f"racer{n}", SOLVERS, each) for n, each in enumerate(RACERS)]
    rivals = [fields.text(f"rival{n}", each) for n, each in enumerate(DEFAULT_NAMES)]

    def online(rules: Rules) -> None:
        place = host.text().strip()
        place = f"[{place}]" if place.count(":") > 1 and place[0] != "[" else place
        games.online(rules, f"{place}:{port.value()}", parse_name(name.text()))

    return {
        "Guesser": Way("Break a code that the computer has drawn.", {}, games.guesser),
        "Guesser, online": Way(
            "A Superhirn server holds the code and scores your guesses.",
            {"Host": host, "Port": port, "Player name": name},
            online,
        ),
        "Code Maker": Way(
            "Set a code, and score a solver's guesses with black and white pegs.",
            {"Solver": solver},
            lambda rules: games.maker(rules, solver_seats([solver.currentText()])[0]),
        ),
        "Spectator": Way(
            "Watch two solvers go after one code.",
            {"Left": racers[0], "Right": racers[1]},
            lambda rules: games.race(rules, solver_seats(each.currentText() for each in racers)),
        ),
        "Duel": Way(
            "Two people take turns to set a code. The setter earns a point a guess.",
            {"You": rivals[0], "Your rival": rivals[1]},
            lambda rules: games.duel(
                Duel.begin(LOCAL_PLAYER, rules, *(each.text() for each in rivals))
            ),
        ),
        "Daily puzzle": Way(
            "Today's code, the same for everyone. It counts once.", {}, games.daily
        ),
    }


def _form(fields: dict[str, QWidget]) -> QFormLayout:
    form = QFormLayout()
    for name, field in fields.items():
        field.setAccessibleName(name)
        form.addRow(name, field)
    return form


def _group(title: str, layout: QLayout) -> QGroupBox:
    group = QGroupBox(title)
    group.setLayout(layout)
    return group
