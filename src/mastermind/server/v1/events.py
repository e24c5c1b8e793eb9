"""A game's live updates, as server-sent events."""

from collections.abc import AsyncIterator
from contextlib import aclosing
from typing import Annotated

from fastapi import Header, Response
from fastapi.responses import StreamingResponse

from mastermind.server.answers import to_json
from mastermind.server.v1.request_handling import GameId, Signed, new_router

router = new_router("Rooms")

EVENT_STREAM = "text/event-stream"


@router.get(
    "/games/{id}/events",
    response_class=StreamingResponse,
    responses={200: {"content": {EVENT_STREAM: {}}}},
)
async def events(
    call: Signed, id: GameId, last_event_id: Annotated[int, Header()] = -1
) -> Response:
    """Server-sent events. Each holds the whole game, and its `id` is the game's `version`."""
    game, viewer, feeds = await call.game(id), call.viewer, call.runtime.feeds
    feeds.check_room(viewer.player)

    async def stream() -> AsyncIterator[str]:
        yield ": open\n\n"
        async with aclosing(feeds.follow(game, viewer.player, last_event_id)) as states:
            async for now in states:
                yield (
                    f"id: {now.version}\ndata: {to_json(viewer.state(now))}\n\n" if now else ":\n\n"
                )

    return StreamingResponse(stream(), media_type=EVENT_STREAM, headers={"X-Accel-Buffering": "no"})
