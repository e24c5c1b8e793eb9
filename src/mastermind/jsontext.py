"""JSON from outside, read within limits and refused with the place and the cause."""

import json
import re
from typing import Any

from mastermind.game.errors import MastermindError

MAX_DEPTH = 16

_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)
_BRACKETS = bytes.maketrans(b"[{]}", b"(())")
_OTHERS = bytes(byte for byte in range(256) if byte not in b"[]{}")


class BadJson(MastermindError):
    """The text is not JSON that we read."""


def read_json(data: bytes) -> Any:
    """UTF-8, UTF-16 or UTF-32, with or without a byte order mark."""
    try:
        text = data.decode(json.detect_encoding(data)).lstrip("\ufeff")
        if not text.strip():
            raise BadJson("It is empty.")
        _check_depth(text)
        return json.loads(text, parse_constant=_refuse_constant)
    except UnicodeDecodeError as error:
        raise BadJson(f"Byte {error.start + 1} is not {error.encoding.upper()} text.") from error
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise BadJson(f"It is not JSON at {place}: {error.msg.removesuffix(' at')}.") from error
    except ValueError as error:
        raise BadJson("It holds a number that is too long.") from error


def _refuse_constant(name: str) -> None:
    raise BadJson(f"{name} is not JSON.")


def _check_depth(text: str) -> None:
    """Each pass removes the innermost brackets. The parser deals with unbalanced ones."""
    if text.count("[") + text.count("{") <= MAX_DEPTH:
        return
    brackets = _STRING.sub("", text).encode().translate(_BRACKETS, _OTHERS)
    for _ in range(MAX_DEPTH):
        brackets = brackets.replace(b"()", b"")
    if b"()" in brackets or brackets.count(b"(") > MAX_DEPTH:
        raise BadJson(f"It is nested more than {MAX_DEPTH} deep.")
