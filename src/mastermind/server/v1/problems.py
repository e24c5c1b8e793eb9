"""The status and the body that each kind of error is answered with."""

from fastapi import Request, Response
from fastapi.exception_handlers import request_validation_exception_handler
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from mastermind.game.errors import IllegalMove, MastermindError, NoCodeFits
from mastermind.server.answers import PROBLEM, V1, Refusal, failure, problem, to_json
from mastermind.server.runtime import log
from mastermind.session import api_types
from mastermind.session.errors import (
    Forbidden,
    NotAPlayer,
    NotFound,
    NotIdle,
    NotOver,
    StoreError,
    Unauthorized,
    code_of,
)
from mastermind.session.jsontext import BadJson
from mastermind.session.validation import complaint

_STATUSES = (
    (400, (BadJson,)),
    (401, (Unauthorized,)),
    (403, (Forbidden, NotAPlayer)),
    (404, (NotFound,)),
    (409, (IllegalMove, NoCodeFits, NotIdle, NotOver)),
)


class KeyReused(MastermindError):
    """An idempotency key came with another request than its first."""


def problem_of(error: MastermindError | RequestValidationError) -> api_types.Problem:
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"][1:]))[:80].removesuffix(".bool") or "The body"
        return problem(422, f"{place} {complaint(first)}.")
    status = next((status for status, kinds in _STATUSES if isinstance(error, kinds)), 422)
    return problem(status, str(error), code_of(type(error)))


async def error_response(request: Request, error: Exception) -> Response:
    """The exception handler. v1 answers with a problem, and an older protocol in its own shape."""
    path = request.scope["path"]
    if isinstance(error, HTTPException):
        return failure(path, error.status_code, f"{error.detail}.", error.headers)
    if isinstance(error, Refusal):
        return failure(path, error.status, str(error), error.headers)
    if isinstance(error, StoreError):
        log.warning("%s", error)
        detail = "The database is unavailable. Try again soon."
        return failure(path, 503, detail, {"Retry-After": "2"})
    if path.startswith(V1) and isinstance(error, MastermindError | RequestValidationError):
        body = problem_of(error)
        headers = {"WWW-Authenticate": "Bearer"} if body["status"] == 401 else None
        return Response(to_json(body), body["status"], headers, PROBLEM)
    if isinstance(error, NotFound):
        return failure(path, 404, str(error))
    if isinstance(error, RequestValidationError):
        return await request_validation_exception_handler(request, error)
    raise error
