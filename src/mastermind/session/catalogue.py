"""The list of modes as plain data, for front ends that are not written in Python."""

from mastermind.session import api_types
from mastermind.session.modes import OFFERED


def modes() -> list[api_types.Mode]:
    """Describe the offered modes, without the options that no server takes."""
    return [
        {
            "key": mode.key,
            "command": mode.command or "",
            "title": mode.title,
            "about": mode.about,
            "emblem": mode.emblem,
            "role": mode.role,
            "shared": mode.shared,
            "options": [each for each in mode.options if not each["local"]],
        }
        for mode in OFFERED
    ]
