"""Games that wait, in a folder beside the history, while another program has it locked.

Each is a file of its own, so that neither an exit nor a kill loses it, and any process can put it
in the history.
"""

import json
import os
import secrets
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from mastermind.game.errors import MastermindError
from mastermind.session import export
from mastermind.session.clock import now
from mastermind.session.errors import StoreError
from mastermind.session.game import LOCAL_PLAYER, Game


class WaitingGames:
    def __init__(self, history: Path) -> None:
        self.folder = history.with_name(f"{history.name}-waiting")
        self.set_aside_here: list[Path] = []
        self._added: dict[str, tuple[Path, Game]] = {}

    def add(self, game: Game) -> None:
        """Put a game on disk, in the place of the earlier state of it that was added here."""
        file = self.folder / f"{now():020}-{secrets.token_hex(4)}.json"
        record = export.record_of(game, LOCAL_PLAYER) | {"imported": game.imported}
        try:
            self.folder.mkdir(mode=0o700, exist_ok=True)
            with (draft := file.with_suffix(".tmp")).open("x", encoding="utf-8") as out:
                out.write(f"{export.HEAD}\n{json.dumps(record)}{export.TAIL}")
                out.flush()
                os.fsync(out.fileno())
            draft.replace(file)
        except OSError as error:
            raise StoreError(f"Cannot write in {self.folder}: {error.strerror}.") from error
        earlier = self._added.get(game.uid)
        self._added[game.uid] = file, game
        if earlier and game.continues(earlier[1]):
            self.remove(earlier[0])

    def games(self) -> dict[Path, Game]:
        """The games by their files, oldest first. A file that is damaged is set aside."""
        found = {}
        for file in self.files():
            try:
                (record,) = json.loads(file.read_bytes())["games"]
                game = export.own_game_of(record, LOCAL_PLAYER)
                found[file] = replace(game, imported=record["imported"])
            except OSError:  # another process has taken it in
                continue
            except (MastermindError, *export.MALFORMED):
                self.set_aside(file)
        return found

    def files(self) -> list[Path]:
        try:
            return sorted(file for file in self.folder.iterdir() if file.suffix == ".json")
        except OSError:  # there is no folder until a game has had to wait
            return []

    def remove(self, file: Path) -> None:
        with suppress(OSError):  # taking a game in twice does no harm
            file.unlink()

    def set_aside(self, file: Path) -> None:
        """Keep a file that can never go into the history, where it holds up no other."""
        with suppress(OSError):
            self.set_aside_here.append(file.replace(file.with_suffix(".refused")))
