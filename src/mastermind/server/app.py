"""The application: its routes, and what a failure looks like."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib import metadata

from fastapi import FastAPI, Request, Response
from fastapi_offline import FastAPIOffline
from starlette.exceptions import HTTPException

from mastermind.server import games_api, superhirn
from mastermind.server.answers import Refusal, answer, failure
from mastermind.server.guard import Guard
from mastermind.server.opponents import Opponents
from mastermind.server.page import add_page
from mastermind.server.runtime import Runtime, log, runtime_of
from mastermind.server.v1 import coaching, games, history, players, rooms
from mastermind.session.errors import NotFound, StoreError


def create_app(runtime: Runtime) -> FastAPI:
    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        runtime.start()
        yield
        await runtime.stop()

    app = FastAPIOffline(
        title="Mastermind",
        version=metadata.version("mastermind-suite"),
        redoc_url=None,
        static_url="/docs/static",
        swagger_ui_parameters={"validatorUrl": None},
        redirect_slashes=False,
        lifespan=lifespan,
    )
    app.state.runtime = runtime
    app.state.opponents = Opponents(runtime)
    if not runtime.settings.local:
        app.include_router(games_api.router)
        app.include_router(superhirn.router)
    for part in (players, games, rooms, coaching, history):
        app.include_router(part.router)
    add_page(app)
    app.get("/healthz", tags=["Server"])(health)
    for kind in (HTTPException, Refusal, NotFound, StoreError):
        app.add_exception_handler(kind, _failed)
    app.add_middleware(Guard, settings=runtime.settings)
    return app


async def health(request: Request) -> Response:
    """200 if the database answers, or else 503."""
    await runtime_of(request).read(lambda transaction: transaction.game(1))
    return answer({"status": "ok"})


async def _failed(request: Request, error: Exception) -> Response:
    path = request.scope["path"]
    if isinstance(error, HTTPException):
        return failure(path, error.status_code, f"{error.detail}.", error.headers)
    if isinstance(error, Refusal):
        return failure(path, error.status, str(error), error.headers)
    if isinstance(error, NotFound):
        return failure(path, 404, str(error))
    log.warning("%s", error)
    return failure(path, 503, "The database is unavailable. Try again soon.", {"Retry-After": "2"})
