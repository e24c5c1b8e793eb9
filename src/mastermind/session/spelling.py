"""Writing the codes of plain data in the player's own names, for `--json` and the v1 API."""

from typing import Any, TypeVar, cast

from mastermind.game.rules import Rules, rules_from

T = TypeVar("T")

# A request with this header and value is answered with codes that are not spelled.
CODES_HEADER, ALPHABET = "Mastermind-Codes", "alphabet"

# The fields of `api_types` and `analysis` that hold a code or symbols, or a list of them.
CODE_FIELDS = frozenset(
    {"guess", "pending", "secret", "code", "best", "symbol", "symbols", "codes", "asked"}
)


def spelled(data: T, rules: Rules | None = None) -> T:
    """A copy of plain data, with its codes as the player of these `rules` writes them.

    Any part that has `rules` of its own, such as a game in a list, is spelled by those. The rules
    themselves stay as they are, so that their `palette` leads from a name back to its symbol.
    """
    return cast(T, _spelled(data, rules if rules and rules.symbols else None, is_code=False))


def _spelled(data: Any, rules: Rules | None, *, is_code: bool) -> Any:
    if isinstance(data, list | tuple):
        return [_spelled(each, rules, is_code=is_code) for each in data]
    if not isinstance(data, dict):
        return rules.spell(data) if rules and is_code and isinstance(data, str) else data
    if isinstance(own := data.get("rules"), dict):
        if not own.get("symbols"):
            return data
        rules = rules_from(own)
    return {
        field: value if field == "rules" else _spelled(value, rules, is_code=field in CODE_FIELDS)
        for field, value in data.items()
    }
