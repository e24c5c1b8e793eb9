"""Moves and setups as plain data, in the form that the store and an export both keep."""

from collections.abc import Mapping, Sequence
from dataclasses import fields
from typing import Any

from mastermind.game.moves import (
    Grade,
    Guess,
    Hint,
    Join,
    Move,
    Regrade,
    Remove,
    Resign,
    Reveal,
    Start,
)
from mastermind.game.rules import Rules
from mastermind.game.scoring import Score
from mastermind.game.setup import Remote, Seat, Setup
from mastermind.session.errors import BadRecord

_MOVES: dict[str, type[Move]] = {
    "guess": Guess,
    "grade": Grade,
    "regrade": Regrade,
    "resign": Resign,
    "hint": Hint,
    "join": Join,
    "start": Start,
    "remove": Remove,
    "reveal": Reveal,
}
_KINDS = {move: kind for kind, move in _MOVES.items()}
_FIELDS = {
    move: {each.name: each.type for each in fields(move) if each.name != "at"} for move in _KINDS
}
_TYPE_NAMES: dict[object, str] = {int: "a whole number", str: "a string", Score: "[exact, near]"}


def move_to_data(move: Move) -> dict[str, Any]:
    """The move's `kind` and fields, but for its time. Their names are a stored format."""
    values = {name: getattr(move, name) for name in _FIELDS[type(move)]}
    return {"kind": _KINDS[type(move)], **values}


def move_from_data(data: Mapping[str, Any], at: int) -> Move:
    kind = data.get("kind")
    if not isinstance(kind, str) or kind not in _MOVES:
        raise BadRecord(f'Its "kind" must be one of {", ".join(_MOVES)}.')
    values: dict[str, Any] = {}
    for name, wanted in _FIELDS[_MOVES[kind]].items():
        value = data.get(name)
        if wanted is Score and isinstance(value, list) and list(map(type, value)) == [int, int]:
            value = Score(*value)
        if type(value) is not wanted:
            raise BadRecord(f'Its "{name}" must be {_TYPE_NAMES[wanted]}.')
        values[name] = value
    return _MOVES[kind](**values, at=at)


def setup_extras(setup: Setup) -> dict[str, Any]:
    """The parts of a setup that a plain solo game lacks. Their names are a stored format."""
    extras = {
        "codemaker": setup.setter,
        "by_hand": setup.by_hand,
        "evaluator": setup.evaluator and list(setup.evaluator),
        "lockstep": setup.lockstep,
        "no_hints": not setup.hints,
        "capacity": setup.capacity,
        "late_joins": setup.late_joins,
    }
    return {name: value for name, value in extras.items() if value}


def restore_setup(
    rules: Rules, secret: str | None, seats: Sequence[Seat], joins: int, extras: Mapping[str, Any]
) -> Setup:
    """Rebuild a stored setup. The last `joins` seats are left out, since moves take them."""
    remote = Remote(*extras["evaluator"]) if extras.get("evaluator") else None
    return Setup(
        rules,
        secret,
        tuple(seats[: max(0, len(seats) - joins)]),
        by_hand=bool(extras.get("by_hand")),
        setter=extras.get("codemaker"),
        evaluator=remote,
        lockstep=bool(extras.get("lockstep")),
        hints=not extras.get("no_hints"),
        capacity=extras.get("capacity"),
        late_joins=bool(extras.get("late_joins")),
    )
