"""Middleware that reads the body of a v1 request within our limits, before FastAPI parses it."""

from collections.abc import Awaitable
from typing import NamedTuple

from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from mastermind.server.answers import V1, Refusal
from mastermind.server.guard import read_body
from mastermind.server.settings import MAX_BODY
from mastermind.session.jsontext import BadJson, read_json

IMPORT_PATH = f"{V1}/import"


def is_v1_post(scope: Scope) -> bool:
    return scope.get("method") == "POST" and scope["path"].startswith(V1)


class Body(NamedTuple):
    """The bytes that were sent, and what is wrong with them, if anything."""

    data: bytes = b""
    error: Refusal | BadJson | None = None


class JsonBodies:
    """Has FastAPI read every body as JSON, whatever its media type, and no body as `{}`.

    The body as it was sent is left in `request.state.body`. Its error is not raised here, because
    an unknown path, a bad token and the replay of an earlier answer all take precedence.
    An import is passed on unread, since its size limit depends on who sends it.
    """

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    def __call__(self, scope: Scope, receive: Receive, send: Send) -> Awaitable[None]:
        """Not a coroutine, so that an open event stream keeps no frame of it in memory."""
        app = self._reading if is_v1_post(scope) and scope["path"] != IMPORT_PATH else self._app
        return app(scope, receive, send)

    async def _reading(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope, receive)
        request.state.body = body = await _read(request)
        checked = b"{}" if body.error or not body.data.strip() else body.data
        unread: list[Message] = [{"type": "http.request", "body": checked}]

        async def receive_checked() -> Message:
            return unread.pop() if unread else await receive()

        # A router with `strict_content_type=False` takes a body with no media type for JSON.
        scope["headers"] = [pair for pair in scope["headers"] if pair[0] != b"content-type"]
        await self._app(scope, receive_checked, send)


async def _read(request: Request) -> Body:
    try:
        data = await read_body(request, MAX_BODY)
    except Refusal as error:
        return Body(error=error)
    try:
        if data.strip():
            read_json(data)
    except BadJson as error:
        return Body(data, BadJson(f"The body cannot be read. {error}"))
    return Body(data)
