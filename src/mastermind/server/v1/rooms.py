"""Rooms, challenges and the lobby."""

from fastapi import Response

from mastermind.engine.solvers import solver_seats
from mastermind.game.notation import parse_code
from mastermind.server.answers import answer
from mastermind.server.v1 import requests
from mastermind.server.v1.request_handling import Anyone, Call, GameId, Signed, new_router
from mastermind.service import access, rooms
from mastermind.session import api_types
from mastermind.session.game import Game
from mastermind.store import listings
from mastermind.store.batch_writer import Transaction

router = new_router("Rooms")


def _name(call: Call, given: str | None) -> str:
    return call.player.name if given is None else given


async def _open(call: Call, game: Game) -> Response:
    return await call.commit(lambda transaction: call.viewer.state(transaction.put(game)))


@router.post("/rooms", status_code=201, response_model=api_types.Game)
async def new_room(call: Signed, body: requests.NewRoom) -> Response:
    """Open a room, and take a seat in it as its host. It starts when it is full."""
    options = body.model_dump(include={"lockstep", "hints", "late_joins", "listed"})
    room = rooms.new_room(body.rules.chosen(), body.seats, solver_seats(body.solvers), **options)
    return await _open(call, rooms.join(room, call.player.id, _name(call, body.name)))


@router.post("/challenges", status_code=201, response_model=api_types.Game)
async def new_challenge(call: Signed, body: requests.NewChallenge) -> Response:
    """Set a code for whoever opens the link first, and watch them play."""
    rules, name = body.rules.chosen(), _name(call, body.name)
    secret = parse_code(rules, body.secret, "Code")
    return await _open(call, rooms.new_challenge(rules, secret, call.player.id, name, body.hints))


@router.get("/lobby", response_model=api_types.Lobby)
async def lobby(
    call: Anyone, before: requests.Before = None, limit: requests.Limit = 20
) -> Response:
    """The open games that have a free seat."""
    viewer = call.viewer

    def page(transaction: Transaction) -> api_types.Lobby:
        ids, following = listings.lobby(transaction.connection, before, limit)
        return {
            "items": [viewer.opening(each) for each in transaction.games(ids) if each],
            "next": following,
        }

    return answer(await call.runtime.read(page))


@router.post("/invitations", response_model=api_types.Opening)
async def read_invitation(call: Anyone, body: requests.Invitation) -> Response:
    """What a link leads to. It is a POST so that the invitation is in no URL."""
    game = await call.runtime.read(
        lambda transaction: rooms.find(transaction, body.invite, body.game)
    )
    return answer(call.viewer.opening(game))


@router.post("/join", response_model=api_types.Game)
async def join(call: Signed, body: requests.Joining) -> Response:
    """Take a seat, or go back to the one that you have."""

    def sit(transaction: Transaction) -> api_types.Game:
        game = rooms.find(transaction, body.invite, body.game)
        return call.viewer.state(
            transaction.put(rooms.join(game, call.player.id, _name(call, body.name)))
        )

    return await call.commit(sit)


@router.post("/games/{id}/start", response_model=api_types.Game)
async def start(call: Signed, id: GameId) -> Response:
    """As the host, start before the room is full."""
    return await call.change(id, lambda game: rooms.start(game, call.player.id))


@router.post("/games/{id}/removals", response_model=api_types.Game)
async def remove(call: Signed, id: GameId, body: requests.Removal) -> Response:
    """Take out an idle player, when their seat's `removable_in` has run down."""
    patience = call.runtime.settings.patience
    return await call.change(
        id, lambda game: rooms.remove(game, call.player.id, body.seat, patience)
    )


@router.post("/games/{id}/rematch", response_model=api_types.Game)
async def rematch(call: Signed, id: GameId) -> Response:
    """Open the rematch of a finished room, or join it."""

    def sit(transaction: Transaction) -> api_types.Game:
        game = access.fetch(transaction, id, call.player.id)
        return call.viewer.state(rooms.rematch(transaction, game, call.player.id))

    return await call.commit(sit, id)
