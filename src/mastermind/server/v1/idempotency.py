"""The Idempotency-Key header: a request that is sent again gets its first answer.

`check_key` replays an answer that is on record. A route that writes records its answer in its own
transaction, through `Key.run_once`. `RecordAnswers` records the rest, such as refusals.
"""

import base64
import hashlib
from collections.abc import Callable
from typing import Any, NamedTuple

from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from mastermind.server.answers import PROBLEM, V1, Refusal
from mastermind.server.runtime import Runtime, runtime_of
from mastermind.server.v1.problems import KeyReused, error_response
from mastermind.session.errors import StoreError
from mastermind.store import idempotency
from mastermind.store.batch_writer import Transaction

MAX_KEY = 255
NOT_RECORDED = (401, 429, 503)  # the same request may succeed later
_HEADER = {
    "name": "Idempotency-Key",
    "in": "header",
    "description": "A random text. The same request with the same key gets its first answer.",
    "schema": {"type": "string", "maxLength": MAX_KEY},
}


class Answer(NamedTuple):
    status: int
    body: bytes

    def response(self) -> Response:
        media_type = "application/json" if self.status < 400 else PROBLEM
        return Response(self.body, self.status, media_type=media_type)


class AlreadyAnswered(Exception):
    """Raised in place of running the route. The `replay` handler sends the first answer."""

    def __init__(self, answer: Answer) -> None:
        self.answer = answer


class Key:
    """One sender's Idempotency-Key, and the request that came with it. Only hashes are stored."""

    def __init__(self, sender: str, key: str, request: bytes) -> None:
        self.recorded = False
        self._secret = f"{sender}\n{key}".encode()
        self._name = hashlib.sha256(b"name\n" + self._secret).hexdigest()
        self._request = hashlib.sha256(self._secret + b"\n" + request).hexdigest()

    def first_answer(self, transaction: Transaction) -> Answer | None:
        if (record := idempotency.find(transaction.connection, self._name)) is None:
            return None
        if record.request != self._request:
            raise KeyReused("This Idempotency-Key has been used for another request.")
        return Answer(record.status, self._masked(base64.b64decode(record.body)))

    async def run_once(
        self, runtime: Runtime, task: Callable[[Transaction], Answer], *ids: int
    ) -> Answer:
        """Run the task and record its answer, unless a copy of the request has got there first."""

        def run(transaction: Transaction) -> Answer:
            return self.first_answer(transaction) or self._record(transaction, task(transaction))

        answer = await runtime.write(run, *ids)
        self.recorded = True
        return answer

    def _record(self, transaction: Transaction, answer: Answer) -> Answer:
        text = base64.b64encode(self._masked(answer.body)).decode()
        record = idempotency.Record(self._request, answer.status, text)
        idempotency.add(transaction.connection, self._name, record)
        return answer

    def _masked(self, data: bytes) -> bytes:
        pad = hashlib.shake_256(b"seal\n" + self._secret).digest(len(data))
        return (int.from_bytes(data) ^ int.from_bytes(pad)).to_bytes(len(data))


async def check_key(request: Request, token: str, body: bytes) -> Key | None:
    """Return the request's key, if it has one. Raise `AlreadyAnswered` if this is a retry."""
    if not (text := request.headers.get("idempotency-key")):
        return None
    if len(text) > MAX_KEY:
        raise Refusal(400, f"An Idempotency-Key has at most {MAX_KEY} characters.")
    sender = token or (request.client.host if request.client else "")
    key = Key(sender, text, request.scope["path"].encode() + b"\n" + body)
    if first := await runtime_of(request).read(key.first_answer):
        raise AlreadyAnswered(first)
    request.state.idempotency_key = key
    return key


async def replay(request: Request, error: Exception) -> Response:
    assert isinstance(error, AlreadyAnswered)
    return error.answer.response()


class RecordAnswers:
    """Middleware that records an answer before it is sent, if its route has not done so."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") != "POST" or not scope["path"].startswith(V1):
            await self._app(scope, receive, send)
            return
        state, status, body = scope.setdefault("state", {}), 0, b""

        async def record_and_send(message: Message) -> None:
            nonlocal status, body
            key: Key | None = state.get("idempotency_key")
            status = message.get("status", status)
            if key is None or key.recorded or status in NOT_RECORDED:
                await send(message)
            elif message["type"] == "http.response.body":
                body += message.get("body", b"")
                if not message.get("more_body"):
                    response = await _recorded(Request(scope), key, Answer(status, body))
                    await response(scope, receive, send)

        await self._app(scope, receive, record_and_send)


async def _recorded(request: Request, key: Key, answer: Answer) -> Response:
    try:
        return (await key.run_once(runtime_of(request), lambda _: answer)).response()
    except (KeyReused, StoreError) as error:  # middleware is outside the exception handlers
        return await error_response(request, error)


def document_key(openapi: dict[str, Any]) -> dict[str, Any]:
    """Add the header to every v1 POST of an OpenAPI document, in place."""
    for path, operations in openapi["paths"].items():
        if path.startswith(V1) and "post" in operations:
            parameters = operations["post"].setdefault("parameters", [])
            if _HEADER not in parameters:
                parameters.append(_HEADER)
    return openapi
