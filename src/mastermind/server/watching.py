"""Finding out which games other processes have changed, so that their streams hear of it."""

import asyncio
import logging
import threading
from collections.abc import Callable
from contextlib import suppress

from mastermind.server.feeds import Feeds
from mastermind.session.errors import StoreError
from mastermind.store.connect import is_postgres

log = logging.getLogger("mastermind")

POLL_SECONDS = 1  # SQLite cannot tell us what another process wrote
RECHECK_SECONDS = 30  # PostgreSQL can, except for a game that was deleted
UNHEARD_SECONDS = 0.25  # between polls of a PostgreSQL that we are not listening to
RECONNECT_SECONDS = 1


async def watch(database: str, feeds: Feeds) -> None:
    """Mark the games that may have changed as stale, until cancelled."""
    if not is_postgres(database):
        await _poll(feeds, POLL_SECONDS)
        return
    loop, listening, stop = asyncio.get_running_loop(), threading.Event(), threading.Event()

    def hear(ids: list[int] | None) -> None:
        with suppress(RuntimeError):  # the loop has closed
            loop.call_soon_threadsafe(feeds.mark_stale, ids)

    arguments = (database, hear, listening, stop)
    threading.Thread(target=_listen, args=arguments, name="listener", daemon=True).start()
    try:
        await asyncio.gather(
            _poll(feeds, RECHECK_SECONDS), _poll(feeds, UNHEARD_SECONDS, unless=listening)
        )
    finally:
        stop.set()


async def _poll(feeds: Feeds, seconds: float, unless: threading.Event | None = None) -> None:
    while True:
        await asyncio.sleep(seconds)
        if not (unless and unless.is_set()):
            feeds.mark_stale()


def _listen(
    database: str,
    hear: Callable[[list[int] | None], None],
    listening: threading.Event,
    stop: threading.Event,
) -> None:
    """Pass on PostgreSQL's news until `stop`, and log each spell without it once."""
    from mastermind.store.postgres import BehindPooler, listen

    reported = False
    while not stop.is_set():
        try:
            for ids in listen(database, stop):
                listening.set()
                reported = False
                hear(ids)
        except StoreError as error:
            if not reported:
                log.warning("%s Games are polled every %s s instead.", error, UNHEARD_SECONDS)
            reported = True
            if isinstance(error, BehindPooler):
                return
        finally:
            listening.clear()
        stop.wait(RECONNECT_SECONDS)
