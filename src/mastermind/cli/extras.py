"""Optional dependencies."""

from importlib.util import find_spec

from mastermind.game.errors import MastermindError


class MissingExtra(MastermindError):
    """An install extra is needed."""


def require(extra: str, module: str) -> None:
    """Refuse, with the way to install it, if an extra's module is missing."""
    if find_spec(module) is None:
        raise MissingExtra(
            f"This needs mastermind-suite[{extra}]. "
            f'In a clone of the project, install it with: python -m pip install ".[{extra}]"'
        )
