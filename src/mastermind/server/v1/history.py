"""Statistics, export and import."""

import io
from functools import partial
from typing import Annotated

from fastapi import Query, Response

from mastermind.game.daily import local_date
from mastermind.server.answers import answer
from mastermind.server.v1.request_handling import Signed, new_router
from mastermind.server.v1.requests import StatsChoice
from mastermind.session import api_types, importing
from mastermind.session import export as exporting
from mastermind.session.errors import BadArchive
from mastermind.session.game import MAX_ID
from mastermind.session.jsontext import BadJson
from mastermind.session.statistics import report
from mastermind.store import reading, writing
from mastermind.store.batch_writer import Transaction

router = new_router("History")

_EXPORT = {"type": "object", "examples": [{"format": exporting.FORMAT, "version": 1, "games": []}]}
_CONTENT = {"content": {"application/json": {"schema": _EXPORT}}}


@router.get("/stats", response_model=api_types.Report)
async def statistics(call: Signed, choice: Annotated[StatsChoice, Query()]) -> Response:
    only, today = choice.only(), local_date(choice.today)
    found = await call.runtime.read(lambda each: report(each, call.player.id, only, today))
    return answer(found.as_json())


@router.get("/export", responses={200: _CONTENT})
async def export(
    call: Signed, game: Annotated[int | None, Query(ge=1, le=MAX_ID)] = None
) -> Response:
    """Your games that have ended for every seat, or just one, in the export format."""
    player = call.player.id

    def write(transaction: Transaction) -> str:
        found = (
            [call.fetch(transaction, game)]
            if game
            else reading.finished(transaction.connection, player, None)
        )
        exporting.write(text := io.StringIO(), (each for each in found if each.match.over), player)
        return text.getvalue()

    return Response(await call.runtime.read(write), media_type="application/json")


@router.post("/import", response_model=api_types.Imported, openapi_extra={"requestBody": _CONTENT})
async def import_games(call: Signed) -> Response:
    """Add the games of an export: all of the new ones, or none."""
    player = call.player.id
    try:
        found = await call.runtime.pool.run(partial(importing.read, call.data, player))
    except (BadArchive, BadJson) as error:
        raise BadArchive(f"Nothing was imported. {error}") from error
    return await call.commit(lambda each: writing.insert_imported(each.connection, player, found))
