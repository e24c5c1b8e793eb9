"""Starting the app, and ending it at once."""

import ctypes
import gc
import os
import signal
import sys
from typing import NoReturn

from mastermind.game.errors import MastermindError
from mastermind.game.rules import Rules


class NoWindow(MastermindError):
    """This computer cannot show a window."""


def launch(rules: Rules | None) -> NoReturn:
    try:
        _check_display()
        from PySide6.QtWidgets import QApplication
    except (ImportError, OSError) as error:
        raise NoWindow(
            f"A system library that Qt needs is missing: {error}. "
            "On Debian or Ubuntu, in a clone, run: sh scripts/system-packages.sh desktop"
        ) from error
    from mastermind.ui.desktop.window import Window

    signal.signal(signal.SIGINT, signal.SIG_DFL)  # every move is on disk already
    app = QApplication(["mastermind"])
    window = Window(rules)
    window.show()
    gc.freeze()
    os._exit(app.exec())  # a network request that is still waiting is not waited for


def _check_display() -> None:
    """Without these, Qt would abort the process."""
    if (
        sys.platform != "linux"
        or os.environ.get("QT_QPA_PLATFORM")
        or os.environ.get("WAYLAND_DISPLAY")
    ):
        return
    if not os.environ.get("DISPLAY"):
        raise NoWindow("There is no screen to open a window on: DISPLAY is not set.")
    from PySide6.QtCore import QLibraryInfo

    ctypes.CDLL(f"{QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath)}/platforms/libqxcb.so")
