"""Getting to a seat on a server: reading a link, and being the same player as last time."""

import hashlib
import os
import re
from contextlib import suppress
from pathlib import Path
from typing import Any

from mastermind.client.api import Api
from mastermind.client.errors import Refused
from mastermind.client.http import base_url
from mastermind.game.errors import MastermindError


class InvalidLink(MastermindError):
    """The text is not an invitation."""


def read_link(text: str) -> tuple[str, dict[str, object]]:
    """Read an invitation as its server and its game. Chat programs wrap and punctuate links."""
    found = re.fullmatch(
        r"[\s<\"'(]*(\S+?)/?#/join/([A-Za-z0-9_-]{1,64})/?[\s>\"').,]*", text[:1000]
    )
    if not found:
        raise InvalidLink("That is not an invitation. One looks like http://HOST:PORT/#/join/TEXT.")
    listed = found[2].isdigit() and len(found[2]) <= 10
    return base_url(found[1]), {"game": int(found[2])} if listed else {"invite": found[2]}


def sign_in(api: Api, name: str, folder: Path) -> Api:
    """Become the player of this name on a server.

    The token is kept in `folder`, so that joining again leads to the same seat. The file has a
    line for each database that the server has had.
    """
    if "modes" not in api.get(dict[str, Any], "/catalogue"):  # before a seat is taken in vain
        raise Refused(f"The server at {api.url} runs Mastermind 1.0. Upgrade it, or use a browser.")
    path = folder / "tokens" / hashlib.sha256(f"{api.url}\n{name}".encode()).hexdigest()
    held: list[str] = []
    with suppress(OSError):
        held = re.findall(r"[\w-]+", path.read_text("ascii", "replace"))
    token = api.known_first(held, name)[0]
    if token not in held:
        with suppress(OSError):  # then the seat lasts as long as this process
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with open(path, "a", opener=lambda file, flags: os.open(file, flags, 0o600)) as file:
                file.write(f"\n{token}" if held else token)
    return api.holding(token)
