"""A shared game's standings, and what it is waiting for, as lines of text."""

from mastermind.session.api_types import State
from mastermind.session.read_state import action_named, standing_of
from mastermind.ui.terminal.keyboard import printable
from mastermind.ui.terminal.scene import Note, Tone

STANDINGS_SHOWN = 5


def standings(state: State, most: int | None = None) -> list[Note]:
    """A line for each seat; past `most` lines, for the leaders and the player's own."""
    from rich.cells import cell_len  # Rich is slow to import, and a solo game may not need it

    seats, you = state["seats"], state["you"]
    shown = seats
    if most and len(seats) > most:
        own = [seat for seat in seats[most - 2 :] if seat["seat"] == you]
        shown = seats[: most - 1 - len(own)] + own
    worded = [standing_of(state, seat) for seat in shown]
    widths = {name: cell_len(printable(name)) for _, name, _ in worded}
    padded = {name: name + " " * (max(widths.values()) - own) for name, own in widths.items()}
    lines = [
        Note(f"{place:>4} {padded[name]}  {status}", Tone.GOOD if place else Tone.INFO)
        for place, name, status in worded
    ]
    if hidden := len(seats) - len(shown):
        lines.append(Note(f"     and {hidden} more: type players", Tone.QUIET))
    return lines


def situation(state: State) -> list[Note]:
    """How the game ended, or whose move it waits for, and what to type about it."""
    room, outcome, waiting = state["room"], state["board"]["outcome"], state["waiting"] or ""
    assert room is not None
    if room["out"] and not (state["over"] and outcome == "removed"):  # then the ending says it
        return [Note(room["out"], Tone.BAD)]
    if state["over"]:
        ending = [
            Note(line, Tone.GOOD if outcome == "won" else Tone.BAD) for line in state["ending"]
        ]
        return [*ending, Note(f"{waiting} Type rematch.", Tone.WARNING)] if waiting else ending
    if not state["started"]:
        early = " Type start to begin now." if action_named(state, "start") else ""
        invitation = Note(f"Invite with: mastermind join '{room['link']}'", Tone.WARNING)
        code = state["codemaker"]["code"]
        return [Note(waiting + early), *([Note(f"Your code: {code}")] if code else []), invitation]
    return [Note(waiting or f"Your turn: type guess {state['board']['turn']}.")]
