"""This module picks the modes that a chat message can start, out of the list of modes."""

from mastermind.session.mode import Mode
from mastermind.session.modes import OFFERED


def _is_solo(mode: Mode) -> bool:
    """Say whether one person plays the mode by guessing, with no form to fill in first."""
    needs_form = any(option["labels"] and not option["local"] for option in mode.options)
    return mode.role == "breaker" and not mode.shared and not needs_form


SOLO_MODES = {mode.command: mode for mode in OFFERED if _is_solo(mode)}
