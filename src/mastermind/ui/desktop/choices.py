"""The window remembers the player's choices in `desktop.ini`, which a person may have edited."""

from typing import TypeVar

from PySide6.QtCore import QSettings

from mastermind.store.folder import data_folder

T = TypeVar("T", str, int, bool)

# These are the names that version 1.0 wrote, each with its present one.
_OLD_MODES = {
    "Guesser": "guesser",
    "Guesser, online": "guesser",
    "Code Maker": "maker",
    "Spectator": "race",
    "Duel": "duel",
    "Daily puzzle": "daily",
}
_OLD_KEYS = {
    "name": "guesser/name0",
    "solver": "maker/solvers0",
    "racer0": "race/solvers0",
    "racer1": "race/solvers1",
    "rival0": "duel/names0",
    "rival1": "duel/names1",
}


class Choices(QSettings):
    def __init__(self) -> None:
        super().__init__(str(data_folder() / "desktop.ini"), QSettings.Format.IniFormat)
        self._upgrade()

    def get(self, key: str, otherwise: T) -> T:
        """Read a value of the same type as `otherwise`, which stands in for a bad one."""
        text = self.value(key)
        if text is None:
            return otherwise
        if isinstance(otherwise, bool):
            return str(text).lower() == "true"
        if isinstance(otherwise, int):
            return int(text) if str(text).isdecimal() and len(str(text)) < 9 else otherwise
        return ",".join(text) if isinstance(text, list) else str(text)  # Qt splits at bare commas

    def _upgrade(self) -> None:
        mode = self.get("mode", "")
        if mode == "Guesser, online":
            host = self.get("host", "127.0.0.1")
            host = f"[{host.strip('[]')}]" if host.count(":") > 1 else host
            self.setValue("guesser/evaluator0", f"{host}:{self.get('port', 8080)}")
        if mode in _OLD_MODES:
            self.setValue("mode", _OLD_MODES[mode])
        for old, new in _OLD_KEYS.items():
            if self.contains(old):
                self.setValue(new, self.value(old))
                self.remove(old)
