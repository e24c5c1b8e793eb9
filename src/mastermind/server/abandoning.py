"""Slow work is given up when nobody will hear its answer."""

import asyncio
from collections.abc import Coroutine
from typing import Any, TypeVar

from starlette.requests import ClientDisconnect, Request

from mastermind.server.answers import Refusal
from mastermind.server.runtime import runtime_of

T = TypeVar("T")


async def while_wanted(request: Request, work: Coroutine[Any, Any, T]) -> T:
    """Await the work, but cancel it if the client leaves or the server stops.

    The request's body must have been read.
    """
    doing = asyncio.create_task(work)
    left = asyncio.create_task(_until_disconnected(request))
    stopping = asyncio.create_task(runtime_of(request).stopping.wait())
    try:
        await asyncio.wait((doing, left, stopping), return_when=asyncio.FIRST_COMPLETED)
        if doing.done():
            return doing.result()
        if left.done():
            raise ClientDisconnect
        raise Refusal(503, "The server is stopping. Try again soon.", {"Retry-After": "2"})
    finally:
        for task in (doing, left, stopping):
            task.cancel()


async def _until_disconnected(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass
