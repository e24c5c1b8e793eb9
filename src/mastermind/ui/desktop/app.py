"""This module starts the desktop app, or says why this computer cannot show it."""

import builtins
import ctypes
import gc
import os
import signal
import sys
from typing import NoReturn

from mastermind.game.errors import MastermindError
from mastermind.game.rules import Rules
from mastermind.ui.desktop.sessions import Serve


class NoWindow(MastermindError):
    """This computer cannot show a window."""


def launch(rules: Rules | None, serve: Serve) -> NoReturn:
    """Run the window with `rules` preselected, and end the process when it closes."""
    plain_import = builtins.__import__
    try:
        _check_display()
        from PySide6.QtWidgets import QApplication
    except (ImportError, OSError) as error:
        raise NoWindow(
            f"A system library that Qt needs is missing: {error}. "
            "On Debian or Ubuntu, in a clone, run: sh scripts/system-packages.sh desktop"
        ) from error
    # PySide6 hooks every import for its `__feature__` switches, which we do not use. The hook
    # inspects modules that are half imported, and that breaks pydantic, which rooms load later.
    builtins.__import__ = plain_import
    from mastermind.ui.desktop.window import Window

    signal.signal(signal.SIGINT, signal.SIG_DFL)  # every move is on disk already
    app = QApplication(["mastermind"])
    window = Window(serve, rules)
    window.show()
    gc.freeze()
    os._exit(app.exec())  # a network request that is still waiting is not waited for


def _check_display() -> None:
    """Raise if there is no display or its plugin cannot load, where Qt would abort the process."""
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
