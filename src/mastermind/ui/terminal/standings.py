"""A room's standings, and what it is waiting for, as lines of text."""

from mastermind.game.views import Due
from mastermind.game.wording import listing
from mastermind.session import api_types
from mastermind.ui.terminal.scene import Note, Tone

NAME_WIDTH = 24


def standings(state: api_types.Game, most: int | None = None) -> list[Note]:
    """Past `most` lines, the leaders and the player's own."""
    seats, you = state["seats"], state["you"]
    shown = seats
    if most and len(seats) > most:
        own = [seat for seat in seats[most - 2 :] if seat["seat"] == you]
        shown = seats[: most - 1 - len(own)] + own
    names = [seat["name"][:NAME_WIDTH] + " (you)" * (seat["seat"] == you) for seat in shown]
    width = max(map(len, names), default=0)
    lines = [
        Note(
            f"{f'{rank}.' if rank else '':>4} {name:<{width}}  "
            f"{seat['status'] if state['started'] else 'ready'}",
            Tone.GOOD if rank else Tone.INFO,
        )
        for seat, name in zip(shown, names, strict=True)
        for rank in [seat["rank"]]
    ]
    hidden = len(seats) - len(shown)
    return lines + [Note(f"     and {hidden} more: type players", Tone.QUIET)] * bool(hidden)


def situation(state: api_types.Game) -> list[Note]:
    room, outcome = state["room"], state["board"]["outcome"]
    assert room is not None
    if outcome == "left":
        return [Note("You no longer have a seat in this room.", Tone.BAD)]
    if state["over"]:
        ending = [
            Note(line, Tone.GOOD if outcome == "won" else Tone.BAD) for line in state["ending"]
        ]
        return ending + [Note("A rematch is open: type rematch.", Tone.WARNING)] * room["rematch"]
    if state["due"] == Due.START:
        early = " Type start to begin now." * (room["host"] == state["you"] is not None)
        waiting = f"Waiting for players: {len(state['seats'])} of {room['capacity']}.{early}"
        return [Note(waiting), Note(f"Invite with: mastermind join '{room['link']}'", Tone.WARNING)]
    if state["due"] == Due.GUESS:
        return [Note(f"Your turn: type guess {state['board']['turn']}.")]
    played = state["round"] + 1 if room["lockstep"] and not outcome else float("inf")
    names = [
        s["name"][:NAME_WIDTH] for s in state["seats"] if not s["outcome"] and s["guesses"] < played
    ]
    others = listing(names) if 0 < len(names) <= 3 else "the others"
    return [Note(f"{'You broke the code! ' * (outcome == 'won')}Waiting for {others}.")]
