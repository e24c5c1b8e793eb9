"""The folder in which a user's games and settings are kept."""

import os
from pathlib import Path


def data_folder() -> Path:
    """`MASTERMIND_HOME`, or the platform's folder for a user's data. It may not exist yet."""
    if home := os.environ.get("MASTERMIND_HOME"):
        return Path(home).expanduser().absolute()
    from platformdirs import user_data_path

    return user_data_path("mastermind", appauthor=False)
