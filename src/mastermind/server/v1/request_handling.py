"""One request to v1: its body, who sent it, and how its answer is made durable."""

from collections.abc import Callable, Coroutine
from typing import Annotated, Any, TypeVar

from fastapi import APIRouter, Depends, Path, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.routing import APIRoute
from fastapi.security import HTTPBearer

from mastermind.game.errors import MastermindError
from mastermind.server.answers import PROBLEM, V1, Refusal, to_json
from mastermind.server.guard import read_body
from mastermind.server.runtime import runtime_of
from mastermind.server.settings import MAX_BODY
from mastermind.server.v1.idempotency import MAX_KEY, Answer, Key
from mastermind.server.v1.problems import KeyReused, problem_of
from mastermind.server.v1.states import Viewer
from mastermind.service import access, players
from mastermind.session import api_types
from mastermind.session.errors import StoreError, Unauthorized
from mastermind.session.game import MAX_ID, Game, Player
from mastermind.session.jsontext import BadJson, read_json
from mastermind.store.batch_writer import Transaction

T = TypeVar("T")

KNOWN_TOKENS = 100_000
IMPORT_PATH = f"{V1}/import"
_KEY_HEADER = {
    "name": "Idempotency-Key",
    "in": "header",
    "description": "A random text. The same request with the same key gets its first answer.",
    "schema": {"type": "string", "maxLength": MAX_KEY},
}


class Call(Request):
    """Its body is JSON whatever its media type says, and no body is an empty object."""

    def __init__(self, request: Request, status: int) -> None:
        others = [pair for pair in request.scope["headers"] if pair[0] != b"content-type"]
        request.scope["headers"] = [*others, (b"content-type", b"application/json")]
        super().__init__(request.scope, request.receive)
        self.runtime = runtime_of(request)
        self.data = b""
        self._status = status
        self._player: Player | None = None
        self._key: Key | None = None

    async def body(self) -> bytes:
        return self.data if self.data.strip() else b"{}"

    async def json(self) -> Any:
        return self._json

    @property
    def player(self) -> Player:
        if self._player is None:
            raise Unauthorized(
                f"Send a token as Authorization: Bearer. POST {V1}/players gives one."
            )
        return self._player

    @property
    def viewer(self) -> Viewer:
        settings = self.runtime.settings
        base = settings.public_url or str(self.base_url).rstrip("/")
        return Viewer(self._player.id if self._player else 0, base, settings.patience)

    async def game(self, game_id: int) -> Game:
        game = await self.runtime.read(
            lambda transaction: access.fetch(transaction, game_id, self.player.id)
        )
        self.app.state.opponents.notice(game)
        return game

    async def commit(self, task: Callable[[Transaction], object], *ids: int) -> Response:
        """Answer with what the task returns. Its receipt is in the same transaction."""
        return await self._once(
            lambda transaction: Answer(self._status, _encoded(task(transaction))), *ids
        )

    async def change(self, game_id: int, change: Callable[[Game], Game]) -> Response:
        """Change one of the player's games, and answer with its new state."""
        viewer = self.viewer

        def task(transaction: Transaction) -> api_types.Game:
            return viewer.state(
                transaction.put(change(access.fetch(transaction, game_id, viewer.player)))
            )

        return await self.commit(task, game_id)

    async def serve(self, handle: Callable[[Request], Coroutine[Any, Any, Response]]) -> Response:
        try:
            await self._open()
            if self._key and (first := await self.runtime.read(self._key.first_answer)):
                return _response(first)
            self._parse()
            response = await handle(self)
        except (Refusal, StoreError):  # these may pass, so they are nobody's first answer
            raise
        except (MastermindError, RequestValidationError) as refusal:
            response = _refused(refusal)
            if isinstance(refusal, KeyReused | Unauthorized):
                return response
        if self._key is None:
            return response
        try:
            return await self._once(lambda _: Answer(response.status_code, bytes(response.body)))
        except KeyReused as refusal:
            return _refused(refusal)

    async def _open(self) -> None:
        scheme, _, token = self.headers.get("authorization", "").strip().partition(" ")
        if token := token.strip() if scheme.lower() == "bearer" else "":
            self._player = await self._identify(token)
        if self.method != "POST":
            return
        importing = self.scope["path"] == IMPORT_PATH and self._player
        self.data = await read_body(self, self.runtime.max_import if importing else MAX_BODY)
        if key := self.headers.get("idempotency-key"):
            if len(key) > MAX_KEY:
                raise Refusal(400, f"An Idempotency-Key has at most {MAX_KEY} characters.")
            sender = token or (self.client.host if self.client else "")
            self._key = Key(sender, key, self.scope["path"].encode() + b"\n" + self.data)

    def _parse(self) -> None:
        """An import is large, and is read off the event loop."""
        try:
            skip = self.scope["path"] == IMPORT_PATH or not self.data.strip()
            self._json = {} if skip else read_json(self.data)
        except BadJson as error:
            raise BadJson(f"The body cannot be read. {error}") from error

    async def _identify(self, token: str) -> Player:
        known, digest = self.runtime.players, players.digest(token)
        if (player := known.get(digest)) is None:
            player = await self.runtime.read(
                lambda transaction: players.identify(transaction.connection, token)
            )
            if len(known) >= KNOWN_TOKENS:
                known.clear()
            known[digest] = player
        return player

    async def _once(self, task: Callable[[Transaction], Answer], *ids: int) -> Response:
        key = self._key

        def run(transaction: Transaction) -> Answer:
            return (
                (key.first_answer(transaction) or key.keep(transaction, task(transaction)))
                if key
                else task(transaction)
            )

        answer = await self.runtime.write(run, *ids)
        self._key = None
        return _response(answer)


def _encoded(value: object) -> bytes:
    return to_json(value).encode()


def _refused(refusal: MastermindError | RequestValidationError) -> Response:
    problem = problem_of(refusal)
    return _response(Answer(problem["status"], _encoded(problem)))


def _response(answer: Answer) -> Response:
    headers = {"WWW-Authenticate": "Bearer"} if answer.status == 401 else None
    kind = "application/json" if answer.status < 400 else PROBLEM
    return Response(answer.body, answer.status, headers, kind)


class _Route(APIRoute):
    def __init__(self, path: str, endpoint: Callable[..., Any], **options: Any) -> None:
        if "POST" in (options.get("methods") or ()):
            options["openapi_extra"] = (options.get("openapi_extra") or {}) | {
                "parameters": [_KEY_HEADER]
            }
        super().__init__(path, endpoint, **options)

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def serve(request: Request) -> Response:
            return await Call(request, self.status_code or 200).serve(handle)

        return serve


class _Bearer(HTTPBearer):
    async def __call__(self, request: Call) -> Call:  # type: ignore[override]
        _ = request.player
        return request


def new_router(tag: str) -> APIRouter:
    schema = {"schema": {"$ref": "#/components/schemas/Problem"}}
    refused = {"description": "Refused", "model": api_types.Problem, "content": {PROBLEM: schema}}
    return APIRouter(
        prefix=V1,
        tags=[tag],
        route_class=_Route,
        responses={"4XX": refused},
        generate_unique_id_function=lambda route: route.name,
    )


Signed = Annotated[Call, Depends(_Bearer(scheme_name="token"))]
GameId = Annotated[int, Path(ge=1, le=MAX_ID, examples=[1])]
