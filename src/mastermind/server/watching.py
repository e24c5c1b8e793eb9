"""Finding out which games other processes have changed, so that their streams hear of it."""

import asyncio
import threading
from contextlib import suppress

from mastermind.server.feeds import Feeds
from mastermind.store.connect import is_postgres

POLL_SECONDS = 1  # SQLite cannot tell us what another process wrote
RECHECK_SECONDS = 30  # PostgreSQL can, except for a game that was deleted


async def watch(database: str, feeds: Feeds) -> None:
    """Mark the games that may have changed as stale, until cancelled."""
    if not is_postgres(database):
        await _poll(feeds, POLL_SECONDS)
        return
    from mastermind.store.postgres import listen

    loop, stop = asyncio.get_running_loop(), threading.Event()

    def hear(ids: list[int] | None) -> None:
        with suppress(RuntimeError):  # the loop has closed
            loop.call_soon_threadsafe(feeds.mark_stale, ids)

    threading.Thread(target=listen, args=(database, hear, stop), daemon=True).start()
    try:
        await _poll(feeds, RECHECK_SECONDS)
    finally:
        stop.set()


async def _poll(feeds: Feeds, seconds: float) -> None:
    while True:
        await asyncio.sleep(seconds)
        feeds.mark_stale()
