"""The longest stall of the window's event loop while two solvers race on `impossible`."""

import gc
import os
import tempfile
import time
from itertools import pairwise

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication

from mastermind import PRESETS
from mastermind.cli.own_server import child_server
from mastermind.session.modes import MODES
from mastermind.ui.desktop.game_screen import GameScreen
from mastermind.ui.desktop.window import Window

RACES = 5


def race(app: QApplication, window: Window) -> float:
    window.play(window.sessions.start(MODES["race"], PRESETS["impossible"], {}))
    screen, ticks = window.current, list[float]()
    assert isinstance(screen, GameScreen)

    def tick() -> None:
        ticks.append(time.perf_counter())
        if screen.controller.state["over"]:
            app.exit()

    timer = QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(tick)
    timer.start()
    app.exec()
    timer.stop()
    return max(b - a for a, b in pairwise(ticks)) * 1000


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["MASTERMIND_HOME"] = home
        application, opened = QApplication([]), Window(child_server)
        opened.choices.setValue("half_seconds", 0)
        opened.show()
        gc.freeze()
        stalls = [race(application, opened) for _ in range(RACES)]
        print("longest stall in each race:", ", ".join(f"{stall:.0f} ms" for stall in stalls))
        opened.close()
