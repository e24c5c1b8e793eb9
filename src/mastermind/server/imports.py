"""An import, done in steps so short that other players' moves pass between them."""

import asyncio
from functools import partial
from typing import Any

from mastermind.server.answers import too_many
from mastermind.server.runtime import Runtime
from mastermind.session import importing
from mastermind.session.api_types import Imported
from mastermind.session.errors import BadArchive
from mastermind.session.game import Game, Player
from mastermind.session.jsontext import BadJson
from mastermind.store import staging, writing
from mastermind.store.batch_writer import Transaction

MAX_WAITING = 4  # imports of one player, each of which is held in memory
CHECKED_AT_A_TIME = 200  # games
MOVES_AT_A_TIME = 300


async def import_games(runtime: Runtime, player: int, data: bytes) -> Imported:
    """Add the games of an export to a player's: all of the new ones, or none."""
    if runtime.importers.waiting[player] >= MAX_WAITING:
        raise too_many("Your earlier imports are still running. Try again soon.", 10)
    async with runtime.importers.take(player):
        found = await _checked(runtime, player, data)
        total, staged = len(found), 0
        stand_in = await runtime.write(lambda each: staging.begin(each.connection))
        try:
            while batch := found[: staging.AT_A_TIME]:
                del found[: len(batch)]  # to free all at once would stall the event loop
                staged += await _stage(runtime, stand_in, player, batch)
            await runtime.write(
                lambda each: staging.accept(each.connection, stand_in, player, staged)
            )
        finally:
            settling = runtime.spawn(runtime.settle(stand_in))  # it goes on if the client leaves
        added = staged - await asyncio.shield(settling)
    return {"added": added, "known": total - added}


async def _checked(runtime: Runtime, player: int, data: bytes) -> list[Game]:
    def check(start: int) -> None:  # in place, so that one form at a time is in memory
        for index in range(start, min(start + CHECKED_AT_A_TIME, len(records))):
            records[index] = importing.checked_game(records[index], index + 1, player)

    try:
        records: list[Any] = await runtime.pool.run(player, partial(importing.records_of, data))
        for start in range(0, len(records), CHECKED_AT_A_TIME):
            await runtime.pool.run(player, partial(check, start), admitted=True)
    except (BadArchive, BadJson) as error:
        raise BadArchive(f"Nothing was imported. {error}") from error
    return records


async def _stage(runtime: Runtime, stand_in: Player, player: int, batch: list[Game]) -> int:
    """Store a batch's new games, and return how many. The moves follow, as a game may be long."""
    new = await runtime.write(lambda each: staging.add(each.connection, stand_in, player, batch))
    rows = await runtime.pool.run(player, partial(writing.move_rows, new), admitted=True)
    for at in range(0, len(rows), MOVES_AT_A_TIME):
        await runtime.write(partial(_add_moves, rows[at : at + MOVES_AT_A_TIME]))
    return len(new)


def _add_moves(rows: list[writing.Row], transaction: Transaction) -> None:
    writing.add_moves(transaction.connection, rows)
