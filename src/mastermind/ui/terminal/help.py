"""The words that the prompt takes, and what `help` says of them."""

from collections.abc import Mapping

from mastermind.game import wording
from mastermind.game.rules import PRESETS
from mastermind.game.scoring import score
from mastermind.session.api_types import State
from mastermind.session.modes import OFFERED
from mastermind.session.read_state import rules_in
from mastermind.ui.terminal.scene import Note, Tone
from mastermind.ui.terminal.standings import STANDINGS_SHOWN

_OTHERS = ", ".join(mode.command or "" for mode in OFFERED[1:] if not mode.shared)
POINTER = Note(f"More: mastermind {_OTHERS}, solve; --preset classic", Tone.QUIET)


def commands(state: State, *, serving: bool) -> dict[str, str]:
    """The words that are of use now, each with its purpose."""
    about = {action["name"]: action["about"] for action in state["actions"]}
    room = state["room"]
    if serving:
        leaving = "stop the server, and so end the room for everyone"
    elif room:
        leaving = "leave; joining again with the same name goes on"
    else:
        leaving = "leave; `mastermind resume` goes on later"
    coached = state["role"] == "breaker" and not state["over"]
    purposes = {
        "help": "show this",
        "start": about.get("start"),
        "hint": about.get("hint"),
        "assist": about.get("assist") if coached else None,
        "edit": f"{about['correct']}: edit ROW" if "correct" in about else None,
        "history": "show every row so far" if state["started"] else None,
        "players": "show all the standings" if len(state["seats"]) > STANDINGS_SHOWN else None,
        "remove": f"{about['remove']}: remove NAME" if "remove" in about else None,
        "resign": about.get("resign"),
        "leave": about.get("leave"),
        "withdraw": about.get("withdraw"),
        "rematch": about.get("next"),
        "review": about.get("review"),
        "quit": leaving,
    }
    return {word: purpose for word, purpose in purposes.items() if purpose}


def help_notes(state: State, words: Mapping[str, str]) -> list[Note]:
    rules = rules_in(state)
    if state["role"] == "maker":
        task = "Score each guess against your code: exact, then near, such as 1,2."
    else:
        task = f"Break the code. Type a guess such as {rules.example}, or its colours by name."
    lines = [
        task,
        f"The board: {wording.describe_rules(rules)}.",
        "Exact (position): right, and in the right place.",
        "Near (exist): in the code, but elsewhere. Each peg of the code counts once.",
        f"For example, the code 1234 gives 1325 {wording.describe_score(score('1234', '1325'))}.",
        "",
        *(f"  {word:<8} {purpose}" for word, purpose in words.items()),
        "",
    ]
    presets = Note(f"Presets: {', '.join(PRESETS)}.", Tone.QUIET)
    return [*map(Note, lines), presets, POINTER]
