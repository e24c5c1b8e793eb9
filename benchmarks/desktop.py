"""The longest stall of the window's event loop while two solvers race on `impossible`."""

import gc
import os
import tempfile
import time
from itertools import pairwise

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication

from mastermind import PRESETS
from mastermind.engine.solvers import RACERS, solver_seats
from mastermind.ui.desktop.games import Games
from mastermind.ui.desktop.sitting import Sitting
from mastermind.ui.desktop.window import Window

RACES = 5


def race(app: QApplication, window: Window) -> float:
    Games(window.desk, print).race(PRESETS["impossible"], solver_seats(RACERS))
    sitting, ticks = window.current, list[float]()
    assert isinstance(sitting, Sitting)

    def tick() -> None:
        ticks.append(time.perf_counter())
        if sitting.match.over:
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
        application, opened = QApplication([]), Window()
        opened.desk.choices.set("half_seconds", 0)
        opened.show()
        gc.freeze()
        stalls = [race(application, opened) for _ in range(RACES)]
        print("longest stall in each race:", ", ".join(f"{stall:.0f} ms" for stall in stalls))
        opened.close()
