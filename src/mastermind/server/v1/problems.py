"""Which status each refusal gets."""

from fastapi.exceptions import RequestValidationError

from mastermind.game.errors import IllegalMove, MastermindError, NoCodeFits
from mastermind.server.answers import code_of, problem
from mastermind.session import api_types
from mastermind.session.errors import (
    Forbidden,
    NotAPlayer,
    NotFound,
    NotIdle,
    NotOver,
    Unauthorized,
)
from mastermind.session.jsontext import BadJson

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
        place = ".".join(map(str, first["loc"][1:]))[:80] or "The body"
        return problem(422, f"{place}: {first['msg'][:200]}.")
    status = next((status for status, kinds in _STATUSES if isinstance(error, kinds)), 422)
    return problem(status, str(error), code_of(error))
