"""The local player's history. SQLAlchemy is slow to import, so it loads on first use."""

import importlib
import threading
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

from mastermind.game.rules import Rules
from mastermind.session.api_types import Imported
from mastermind.session.errors import Overtaken
from mastermind.session.game import LOCAL_PLAYER, Game
from mastermind.session.results import Results
from mastermind.store.folder import data_folder

if TYPE_CHECKING:
    from mastermind.store.database import Database

FILE_NAME = "history.sqlite3"


class History:
    """The `GameStore` of one data file, which reading never creates. Any thread may call it."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or data_folder() / FILE_NAME
        self._database: Database | None = None
        self._writable = False
        self._loader: threading.Thread | None = None
        self._opening = threading.Lock()

    def preload(self) -> None:
        """Import the store in the background, while the player thinks."""
        if self._loader is None:
            self._loader = threading.Thread(
                target=importlib.import_module, args=("mastermind.store.writing",), daemon=True
            )
            self._loader.start()

    def close(self) -> None:
        if self._database is not None:
            self._database.close()
        self._database, self._writable = None, False

    def save(self, stored: Game | None, game: Game) -> Game:
        with self._open(to_write=True).writing() as connection:
            from mastermind.store import reading, writing

            current = reading.version_of(connection, LOCAL_PLAYER, game.uid)
            if current != (stored and stored.version):
                raise Overtaken("This game has moved on somewhere else.")
            if stored is None:
                return writing.insert(connection, game)
            writing.append(connection, [(stored, game)])
            return game

    def find(self, owner: int, uid: str) -> Game | None:
        if self._is_blank():
            return None
        with self._open().reading() as connection:
            from mastermind.store import reading

            return reading.find(connection, owner, uid)

    def latest(self, rules: Rules | None = None, *, over: bool = False) -> Game | None:
        if self._is_blank():
            return None
        with self._open().reading() as connection:
            from mastermind.store import reading

            return reading.latest(connection, LOCAL_PLAYER, rules, over)

    def following(self, game: Game) -> Game | None:
        with self._open().reading() as connection:
            from mastermind.store import reading

            number = reading.following_id(connection, game)
            return reading.load(connection, [number])[0] if number else None

    def results(self, player: int, rules: Rules | None) -> Results:
        if self._is_blank():
            return Results()
        with self._open().reading() as connection:
            from mastermind.store.results import results_of

            return results_of(connection, player, rules)

    def export(self, out: TextIO, rules: Rules | None = None) -> int:
        """Write the finished games, and return how many."""
        from mastermind.session import export

        if self._is_blank():
            return export.write(out, [], LOCAL_PLAYER)
        with self._open().reading() as connection:
            from mastermind.store import reading

            return export.write(
                out, reading.finished(connection, LOCAL_PLAYER, rules), LOCAL_PLAYER
            )

    def import_games(self, data: bytes, rules: Rules | None = None) -> Imported:
        """Add the games of an export: all of the new ones, or none."""
        from mastermind.session import importing

        found = importing.read(data, LOCAL_PLAYER)
        wanted = [game for game in found if rules in (None, game.match.setup.rules)]
        with self._open(to_write=True).writing() as connection:
            from mastermind.store import writing

            return writing.insert_imported(connection, LOCAL_PLAYER, wanted)

    def issue_ticket(self) -> str:
        """A text with which a browser can become the local player, once."""
        with self._open(to_write=True).writing() as connection:
            from mastermind.store import tokens

            return tokens.issue_ticket(connection)

    def _is_blank(self) -> bool:
        try:
            return self.path.stat().st_size == 0
        except OSError as error:
            return isinstance(error, FileNotFoundError)

    def _open(self, *, to_write: bool = False) -> "Database":
        if self._loader is not None:
            self._loader.join()
        with self._opening:
            if self._database is None or (to_write and not self._writable):
                from mastermind.store.database import open_file

                self.close()
                self._database = open_file(self.path, to_write=to_write)
                self._writable = to_write
            return self._database
