"""The file that holds a decision tree: its root's fields, and a reader that checks its form.

A node is `{"guess": "1122", "next": {"1,0": {...}}}`. docs/engine.md describes the root.
"""

import gzip
import io
import json
import zlib
from collections.abc import Sequence
from typing import Any, NamedTuple, TypeAlias

from mastermind.game.board import Board, Turn
from mastermind.game.errors import ImpossibleScore, InvalidCode, MastermindError
from mastermind.game.rules import MAX_PEGS, VARIANTS, Rules
from mastermind.game.scoring import Score
from mastermind.game.wording import board_name, code_shape

Node: TypeAlias = dict[str, Any]

MAX_BYTES = 64 * 2**20  # a tree takes about 30 bytes a code
MAX_CODES = 10_000_000
MAX_DEPTH = 100  # guesses in one game
LEFT_OUT = 2  # an abridged file has no node for so few codes, of which the lowest is played

_TOO_DEEP = f"It is nested deeper than a game of {MAX_DEPTH} guesses."
_RULES = {"pegs": int, "alphabet": str, "repeats": bool}
_NAMES = ("symbols", "marks")
_MORE_RULES: dict[str, type] = {**dict.fromkeys(VARIANTS, bool), **dict.fromkeys(_NAMES, list)}
_KINDS = {int: "a whole number", str: "a string", bool: "true or false", list: "a list"}
_ROW = {"guess": str, "exact": int, "near": int}
_SCORES = {f"{e},{n}": Score(e, n) for e in range(MAX_PEGS + 1) for n in range(MAX_PEGS + 1)}


class BadStrategyFile(MastermindError):
    """The file is not a whole strategy."""


class SavedStrategy(NamedTuple):
    """Holds a tree that starts on `board`. Its guesses are codes, but it may miss secrets."""

    board: Board
    root: Node
    abridged: bool


def position_name(turns: Sequence[Turn], rules: Rules | None = None) -> str:
    """Name a position by its rows, as in `after 1122=1,0 1344=0,1`; in the names of any `rules`."""
    rows = " ".join(f"{rules.spell(guess) if rules else guess}={score}" for guess, score in turns)
    return f"after {rows}" if turns else "at the first guess"


def name_and_shape(rules: Rules) -> str:
    """Tell a board from any other but for its attempts: `classic (strict): 4 digits from...`."""
    return f"{board_name(rules.unlimited)}: {code_shape(rules)}"


def header_of(board: Board) -> dict[str, object]:
    """Return the fields of a root that say where its tree starts."""
    rules = board.rules.as_data()
    del rules["attempts"]
    rows = [{"guess": guess, **score._asdict()} for guess, score in board.turns]
    return {"rules": rules, "rows": rows} if rows else {"rules": rules}


def read_strategy(
    data: bytes, name: str, rules: Rules | None, default: Rules | None = None
) -> SavedStrategy:
    """Read a file, gzipped or not. It must be for `rules`, if they are given.

    A file that states no rules is for those, or else for the `default`.
    """
    try:
        root = _parse(data)
        try:
            board = _board_of(root, rules, default)
            _check_node(root, board.rules, board.turns, MAX_DEPTH)
        except (InvalidCode, ImpossibleScore) as error:
            if "rules" in root or not (taken := rules or default):
                raise
            raise BadStrategyFile(
                f"{error} The file states no rules, and was read as {code_shape(taken)}. "
                "If its board is another, name that."
            ) from error
    except MastermindError as error:
        raise BadStrategyFile(f"Cannot read {name}. {error}") from error
    return SavedStrategy(board, root, root.get("abridged") is True)


def _parse(data: bytes) -> Node:
    try:
        if data.startswith(b"\x1f\x8b") and len(data) <= MAX_BYTES:
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise BadStrategyFile(f"It holds more than {MAX_BYTES >> 20} MB.")
        root = json.loads(data)
    except (OSError, EOFError, zlib.error) as error:
        raise BadStrategyFile(f"Its compression is damaged: {error}.") from error
    except RecursionError as error:
        raise BadStrategyFile(_TOO_DEEP) from error
    except ValueError as error:
        raise BadStrategyFile(f"It is not JSON: {error}.") from error
    if not isinstance(root, dict) or "guess" not in root:
        raise BadStrategyFile('It is no strategy, which is an object with a "guess".')
    return root


def _board_of(root: Node, given: Rules | None, default: Rules | None) -> Board:
    rules = _rules_of(root["rules"]) if "rules" in root else given or default
    if rules is None:
        raise BadStrategyFile("It states no rules, so they must be given.")
    if given and given.unlimited.unnamed != rules.unlimited.unnamed:
        raise BadStrategyFile(
            f"It is for {name_and_shape(rules)}; not for {name_and_shape(given)}."
        )
    if rules.size > MAX_CODES:
        raise BadStrategyFile(f"Its board has {rules.size:,} codes; the limit is {MAX_CODES:,}.")
    board, rows = Board(rules.unlimited), root.get("rows", [])
    if not isinstance(rows, list) or len(rows) > MAX_DEPTH:
        raise BadStrategyFile(f'Its "rows" must be a list of at most {MAX_DEPTH}.')
    for number, row in enumerate(rows, 1):
        guess, exact, near = _fields(row, _ROW, "rows")
        board = board.add(rules.check(guess, f"The guess of row {number}"), (exact, near))
        if board.solved:
            raise BadStrategyFile(f"Row {number} breaks the code already.")
    return board


def _rules_of(stated: Any) -> Rules:
    pegs, alphabet, repeats = _fields(stated, _RULES, "rules")
    more = {name: kind for name, kind in _MORE_RULES.items() if name in stated}
    values = dict(zip(more, _fields(stated, more, "rules"), strict=True))
    if not all(isinstance(each, str) for name in _NAMES for each in values.get(name, ())):
        raise BadStrategyFile('In "rules", each of the "symbols" and "marks" must be a string.')
    return Rules(pegs, alphabet, repeats, **values)


def _fields(value: object, kinds: dict[str, type], where: str) -> list[Any]:
    """Return the values of these fields, each of which must be of its kind."""
    found = value if isinstance(value, dict) else {}
    for name, kind in kinds.items():
        if type(found.get(name)) is not kind:
            raise BadStrategyFile(f'In "{where}", "{name}" must be {_KINDS[kind]}.')
    return [found[name] for name in kinds]


def _check_node(node: object, rules: Rules, turns: tuple[Turn, ...], guesses_left: int) -> None:
    if not guesses_left:
        raise BadStrategyFile(_TOO_DEEP)
    if not isinstance(node, dict) or not isinstance(guess := node.get("guess"), str):
        raise BadStrategyFile(f'The node {position_name(turns)} needs a "guess" that is a string.')
    try:
        rules.check(guess)
    except InvalidCode as error:
        raise InvalidCode(f"It plays {guess[:40]!r} {position_name(turns)}. {error}") from error
    if not isinstance(branches := node.get("next", {}), dict):
        raise BadStrategyFile(f'The "next" {position_name(turns)} must be an object.')
    for key, child in branches.items():
        if key not in _SCORES:
            place = position_name(turns)
            raise BadStrategyFile(f'The key {key[:40]!r} {place} is not a score such as "1,0".')
        _check_node(child, rules, (*turns, Turn(guess, _SCORES[key])), guesses_left - 1)
