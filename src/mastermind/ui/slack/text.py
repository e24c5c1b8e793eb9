"""Slack's markup: reading what people send, and keeping their words as text in what we send."""

import re
from dataclasses import dataclass
from itertools import dropwhile
from typing import Any

from mastermind.engine.solvers import DEFAULT_SOLVER, SOLVERS
from mastermind.game.errors import MastermindError
from mastermind.game.notation import MAX_TEXT, tidy
from mastermind.game.rules import PRESETS

_MENTION = re.compile(r"<@([A-Z0-9]{2,30})(?:\|[^<>]*)?>")
_CHANNEL = re.compile(r"<#[A-Z0-9]+(?:\|(\d+)|\|[^<>]*)?>")
_LABELLED = re.compile(r"<[^<>|]*\|([^<>]*)>|<(?:tel:)?([^<>|]*)>")
_NUMBER = re.compile(r"# ?(\d+)")
_OPENERS = {"hey", "hi", "ok", "please", "can", "could", "may", "you", "i", "we", "my", "me", "us"}
_OPENERS |= {"a", "an", "another", "the", "show", "give", "get", "have", "want", "need", "to"}
_FILLER = {"please", "thanks", "for", "in", "on", "is", "the", "game", "puzzle"}  # none is a code
_ROOM_FILLER = {"a", "an", "new", "of", "with", "and", "&", "+", "me", "us", "max", "limit"}
_ROOM_FILLER |= {"vs", "versus", "against", "solver", "hints"}


class NotUnderstood(MastermindError):
    """The message asks for something that the bot does not have."""


@dataclass(frozen=True, slots=True)
class Request:
    """`words` are those after the `verb`, without the mentions and the `#number`."""

    verb: str
    words: tuple[str, ...]
    number: int | None
    mentions: tuple[str, ...]


def escape(text: object) -> str:
    """With these three as entities, nothing in it can mention anyone."""
    return str(text).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def mention(user: str) -> str:
    return f"<@{escape(user)}>"


def game_number(word: str) -> int | None:
    """One that is too long to be a game's is 0, which no game has."""
    return (int(word) if len(word) < 10 else 0) if word.isascii() and word.isdigit() else None


def read(text: str, bot: str) -> Request:
    if len(text) > 4 * MAX_TEXT:
        return Request("", (), None, ())
    mentions = tuple(dict.fromkeys(user for user in _MENTION.findall(text) if user != bot))
    text = _CHANNEL.sub(
        lambda found: f" #{found[1]} " if found[1] else " ", _MENTION.sub(" ", text)
    )
    text = _LABELLED.sub(lambda found: found[1] or found[2] or "", text)
    text = tidy(text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&"))
    number = _NUMBER.search(text)
    pieces = re.split(r"[\s,:;`*_~]+", _NUMBER.sub(" ", text))
    words = [word for piece in pieces if (word := piece.strip(".!?#"))]
    numbered = game_number(number[1]) if number else None
    verb, *rest = [*dropwhile(_OPENERS.__contains__, words)] or [""]
    numbers = [word for word in words if game_number(word) is not None]
    # A hint costs rank, so one that is only mentioned must at least name its game.
    if "hint" in words and (number or numbers) and words[0] not in ("create", "guess"):
        verb, rest = "hint", numbers
    return Request(verb, tuple(word for word in rest if word not in _FILLER), numbered, mentions)


def room_options(words: tuple[str, ...]) -> dict[str, Any]:
    """What follows `create`, as the fields of a new room."""
    text = " ".join(words)
    text, lockstep = re.subn(r"\block[- ]?step\b", " ", text)
    text, no_hints = re.subn(r"\b(?:no|without)[- ]hints?\b|\bhints off\b", " ", text)
    limit = re.search(r"\b([0-9]{1,9}) ?rounds?\b|\brounds?[ =]+(?:limit )?([0-9]{1,9})\b", text)
    rest = (text.replace(limit[0], " ", 1) if limit else text).split()
    for word in rest:
        if word not in (*PRESETS, *SOLVERS, *_ROOM_FILLER):
            raise NotUnderstood(f'I do not know "{word[:40]}". Say help to see what create takes.')
    solvers = [word for word in rest if word in SOLVERS] or [DEFAULT_SOLVER] * ("solver" in rest)
    preset = next((word for word in rest if word in PRESETS), "letters")
    return {
        "rules": {"preset": preset, "attempts": int(limit[1] or limit[2]) if limit else None},
        "solvers": solvers,
        "lockstep": bool(lockstep),
        "hints": not no_hints,
    }
