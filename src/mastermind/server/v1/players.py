"""Tokens, and what a client needs before its first game."""

from collections.abc import Callable
from typing import Annotated

from fastapi import Query, Response

from mastermind.server.answers import Compressed, answer, to_json
from mastermind.server.v1.request_handling import Anyone, Call, Signed, new_router
from mastermind.server.v1.requests import NewPlayer, RulesChoice, Ticket
from mastermind.session import api_types
from mastermind.session.catalogue import catalogue
from mastermind.session.game import LOCAL_PLAYER, Player
from mastermind.session.state import rules_of
from mastermind.store import tokens
from mastermind.store.batch_writer import Transaction
from mastermind.store.database import Connection

router = new_router("Players")


async def _new_session(call: Call, grant: Callable[[Connection, str], Player]) -> Response:
    """Answer with a new token, which `grant` gives to a player."""
    token = call.new_token()

    def store(transaction: Transaction) -> api_types.Session:
        return {"token": token, "name": grant(transaction.connection, token).name}

    return await call.commit(store)


@router.post("/players", status_code=201, response_model=api_types.Session)
async def new_player(call: Anyone, body: NewPlayer) -> Response:
    """There is no sign-up: whoever holds the token is the player."""
    return await _new_session(
        call, lambda connection, token: tokens.register(connection, body.name, token)
    )


@router.post("/sessions", status_code=201, response_model=api_types.Session)
async def redeem_ticket(call: Anyone, body: Ticket) -> Response:
    """The browser that `mastermind web` opens gets the local player's token here, once."""
    return await _new_session(
        call, lambda connection, token: tokens.redeem(connection, body.ticket, token)
    )


@router.get("/me", response_model=api_types.Me)
async def who_am_i(call: Signed) -> Response:
    return answer(api_types.Me(name=call.player.name, local=call.player.id == LOCAL_PLAYER))


@router.get("/catalogue", name="catalogue", response_model=api_types.Catalogue)
async def read_catalogue(call: Anyone) -> Response:
    """The presets, the modes, the solvers, and the colour of each symbol."""
    listed = catalogue(local=call.runtime.settings.local, import_limit=call.runtime.max_import)
    return Compressed(to_json(listed), media_type="application/json")


@router.get("/rules", response_model=api_types.Rules)
async def check_rules(call: Anyone, choice: Annotated[RulesChoice, Query()]) -> Response:
    """The board that a choice gives, or why it gives none."""
    return answer(rules_of(choice.chosen()))
