"""What a player owes the others before the server on their own computer stops."""

from contextlib import suppress

from mastermind.game.errors import MastermindError
from mastermind.session.ports import Session
from mastermind.session.read_state import action_named, others_playing


def release_result(session: Session) -> None:
    """Resign if friends have finished and wait only for this player, so they get the result."""
    state = session.state()
    friends = any(seat["seat"] != state["you"] and not seat["solver"] for seat in state["seats"])
    if friends and action_named(state, "resign") and not others_playing(state):
        with suppress(MastermindError):
            session.send({"action": "resign"})
