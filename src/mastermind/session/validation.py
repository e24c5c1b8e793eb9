"""A fault that pydantic has found in a request or a file, said so that a player can read it."""

from collections.abc import Mapping
from typing import Any

_BY_TYPE = {
    "missing": "is missing",
    "extra_forbidden": "is not a known field",
    "less_than_equal": "must be at most {le:,}",
    "less_than": "must be below {lt:,}",
    "greater_than_equal": "must be at least {ge:,}",
    "string_too_long": "is longer than {max_length:,} characters",
    "string_pattern_mismatch": "must be 1 to 64 letters, digits, - or _",
    "too_long": "has too many entries: the most is {max_length:,}",
    "too_short": "has too few entries: the least is {min_length:,}",
    "literal_error": "must be {expected}",
    "enum": "must be {expected}",
    "timezone_aware": "must be a time with its zone, such as 2026-01-02T03:04:05Z",
}
# By the first word of the type, as in `int_type` and `int_parsing`.
_BY_KIND = {
    "int": "must be a whole number",
    "bool": "must be true or false",
    "string": "must be text",
    "date": "must be a date such as 2026-01-02",
    "datetime": "must be a time such as 2026-01-02T03:04:05Z",
    "list": "must be a list",
    "tuple": "must be a list",
    "dict": "must be an object",
    "model": "must be an object",
}


def complaint(error: Mapping[str, Any]) -> str:
    """What is wrong with a value, as the end of a sentence: `must be at most 50`."""
    kind = error["type"]
    if kind in _BY_TYPE:
        return _BY_TYPE[kind].format_map(error.get("ctx", {}))
    return _BY_KIND.get(kind.partition("_")[0], "cannot be read")
