"""Statistics, export and import."""

import io
from functools import partial
from typing import Annotated

from fastapi import Query, Response

from mastermind import shapes
from mastermind.game.daily import local_date
from mastermind.jsontext import BadJson
from mastermind.server.answers import answer
from mastermind.server.v1.calls import Signed, new_router
from mastermind.server.v1.requests import StatsChoice
from mastermind.service import access, archive, reports, stats
from mastermind.store import games
from mastermind.store.ledger import Unit
from mastermind.store.records import MAX_ID

router = new_router("History")

_EXPORT = {"type": "object", "examples": [{"format": archive.FORMAT, "version": 1, "games": []}]}
_CONTENT = {"content": {"application/json": {"schema": _EXPORT}}}


@router.get("/stats", response_model=shapes.Report)
async def statistics(call: Signed, choice: Annotated[StatsChoice, Query()]) -> Response:
    only, today = choice.only(), local_date(choice.today)
    report = await call.runtime.read(
        lambda unit: stats.report(unit.connection, call.player.id, only, today)
    )
    return answer(reports.statistics(report))


@router.get("/export", responses={200: _CONTENT})
async def export(
    call: Signed, game: Annotated[int | None, Query(ge=1, le=MAX_ID)] = None
) -> Response:
    """Your games that have ended for every seat, or just one, in the export format."""
    player = call.player.id

    def write(unit: Unit) -> str:
        found = (
            [access.fetch(unit, game, player)]
            if game
            else games.finished(unit.connection, player, None)
        )
        archive.write(text := io.StringIO(), (each for each in found if each.match.over), player)
        return text.getvalue()

    return Response(await call.runtime.read(write), media_type="application/json")


@router.post("/import", response_model=shapes.Imported, openapi_extra={"requestBody": _CONTENT})
async def import_games(call: Signed) -> Response:
    """Add the games of an export: all of the new ones, or none."""
    player = call.player.id
    try:
        found = await call.runtime.pool.run(partial(archive.read, call.data, player))
    except (archive.BadArchive, BadJson) as error:
        raise archive.BadArchive(f"Nothing was imported. {error}") from error
    return await call.commit(lambda unit: archive.store(unit.connection, found, player)._asdict())
