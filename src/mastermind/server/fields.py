"""Reading the loosely typed bodies of the games API and of Superhirn."""

import logging
from collections.abc import AsyncGenerator
from typing import Any

from starlette.datastructures import Headers
from starlette.formparsers import MultiPartException, MultiPartParser

from mastermind.server.answers import Refusal
from mastermind.session.jsontext import BadJson, read_json

logging.getLogger("python_multipart").setLevel(logging.CRITICAL)  # the sender is told instead


def json_object(body: bytes) -> dict[str, Any]:
    """An object, or one that was encoded once more as a JSON string."""
    try:
        value = read_json(body)
        if isinstance(value, str):
            value = read_json(value.encode(errors="replace"))
    except BadJson as error:
        raise Refusal(400, f"The body cannot be read. {error}") from error
    if not isinstance(value, dict):
        raise Refusal(400, "The body must be a JSON object.")
    return value


class _WholeMultipart(MultiPartParser):
    """Notes the closing boundary. Starlette alone takes a cut-off body for a whole one."""

    ended = False

    def on_end(self) -> None:
        self.ended = True


async def multipart_fields(headers: Headers, body: bytes) -> dict[str, str]:
    """The parts of a multipart form. A part that is sent as a file is read as text too."""

    async def chunks() -> AsyncGenerator[bytes, None]:
        yield body

    parser = _WholeMultipart(headers, chunks())
    try:
        form = await parser.parse()
    except MultiPartException as error:
        raise Refusal(400, f"The body cannot be read. {error.message}") from error
    fields = {
        name: part if isinstance(part, str) else (await part.read()).decode(errors="replace")
        for name, part in form.items()
    }
    await form.close()
    if not parser.ended:
        raise Refusal(400, "The body cannot be read. It ends before its closing boundary.")
    return fields


def whole_number(value: object, least: int, most: int) -> int | None:
    """`2`, `2.0` or `"2"`, if it is in range."""
    if isinstance(value, str) and value.strip().isdecimal() and len(value) < 20:
        value = int(value)
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return value if type(value) is int and least <= value <= most else None
