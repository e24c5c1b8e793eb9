"""A route for each move. Each translates its body to a command, and answers with the game."""

from fastapi import Response

from mastermind.game.errors import IllegalMove
from mastermind.game.notation import parse_secret
from mastermind.server.answers import answer
from mastermind.server.v1 import requests
from mastermind.server.v1.request_handling import Call, GameId, Signed, new_router
from mastermind.session import api_types
from mastermind.session.errors import NotAPlayer
from mastermind.session.game import Game
from mastermind.session.modes import duel, games_api, room
from mastermind.session.seats import moving_seat
from mastermind.store import reading

router = new_router("Moves")


@router.post("/games/{id}/guesses", response_model=api_types.Game)
async def guess(call: Signed, id: GameId, body: requests.NewGuess) -> Response:
    """The code may be written as a person would type it."""
    return await call.send(id, body.command("guess"))


@router.post("/games/{id}/grades", response_model=api_types.Game)
async def grade(call: Signed, id: GameId, body: requests.NewGrade) -> Response:
    """As the code maker, score the pending guess."""
    return await call.send(id, body.command("grade"))


@router.post("/games/{id}/corrections", response_model=api_types.Game)
async def correct(call: Signed, id: GameId, body: requests.Corrections) -> Response:
    """As a code maker who keeps the code in their head, change the scores of earlier rows."""
    return await call.send(id, body.command("correct"))


@router.post("/games/{id}/advance", response_model=api_types.Game)
async def advance(call: Signed, id: GameId) -> Response:
    """In a race or as the code maker, have each solver that is due play a guess."""
    return await call.send(id, {"action": "advance"})


@router.post("/games/{id}/resignation", response_model=api_types.Game)
async def resign(call: Signed, id: GameId, body: requests.InTurn) -> Response:
    """Give up. Before the start this only frees your seat."""
    return await call.send(id, body.command("resign"))


@router.post("/games/{id}/start", response_model=api_types.Game)
async def start(call: Signed, id: GameId) -> Response:
    """As the host, start before the room is full."""
    return await call.send(id, {"action": "start"})


@router.post("/games/{id}/removals", response_model=api_types.Game)
async def remove(call: Signed, id: GameId, body: requests.Removal) -> Response:
    """Take out an idle player, when their seat's `removable_in` has run down."""
    return await call.send(id, {"action": "remove", "seat": body.seat})


@router.post("/games/{id}/rematch", response_model=api_types.Game)
async def rematch(call: Signed, id: GameId) -> Response:
    """Open the rematch of a finished room, or join it."""
    game = await call.game(id)
    if moving_seat(game, call.context) is None:
        raise NotAPlayer("You have no seat in this game.")
    if game.mode not in (room.MODE.key, games_api.MODE.key):
        raise IllegalMove("A rematch is for the players of a room.")
    return await call.send(id, {"action": "next"})


@router.get("/games/{id}/duel", response_model=api_types.Duel)
async def duel_standing(call: Signed, id: GameId) -> Response:
    last = await _last_round(call, id)
    breaker, setter = duel.roles(last)  # they swap for the next round
    sentence = duel.MODE.standing(last) or ""
    return answer(
        api_types.Duel(points=duel.points(last), setter=setter, breaker=breaker, sentence=sentence)
    )


@router.post("/games/{id}/duel", status_code=201, response_model=api_types.Game)
async def next_duel_round(call: Signed, id: GameId, body: requests.Secret) -> Response:
    """Swap roles, and start the duel's next round."""
    last = await _last_round(call, id)
    parse_secret(last.match.setup.rules, body.secret)
    if not last.match.over:
        raise IllegalMove("The last round of this duel is still being played.")
    return await call.send(last.number, {"action": "next", "options": {"secret": body.secret}})


async def _last_round(call: Call, game_id: int) -> Game:
    game = await call.game(game_id)
    if game.mode != duel.MODE.key or game.imported:
        raise IllegalMove("This game is not a round of a duel.")
    return await call.read(lambda each: reading.last_round(each.connection, game))
