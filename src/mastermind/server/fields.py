"""Reading the loosely typed bodies of the games API and of Superhirn."""

from typing import Any

from mastermind.server.answers import Refusal
from mastermind.session.jsontext import BadJson, read_json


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


def whole_number(value: object, least: int, most: int) -> int | None:
    """`2`, `2.0` or `"2"`, if it is in range."""
    if isinstance(value, str) and value.strip().isdecimal() and len(value) < 20:
        value = int(value)
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return value if type(value) is int and least <= value <= most else None
