"""`/healthz`, which says whether the server could take a move now."""

import secrets
import time

from fastapi import APIRouter, Request, Response

from mastermind.server.answers import answer
from mastermind.server.runtime import runtime_of
from mastermind.session.game import MAX_ID
from mastermind.store import idempotency
from mastermind.store.batch_writer import Transaction

router = APIRouter(tags=["Server"])

TRIAL_BYTES = 64 * 1024  # more than a move writes, so a disk that fills up fails this first
TRUSTED_SECONDS = 1  # the route has no rate limit, so a trial that passed stands for a while


@router.get("/healthz")
async def health(request: Request) -> Response:
    """200 if the database can be read and written, or else 503."""
    runtime = runtime_of(request)
    await runtime.read(lambda transaction: transaction.game(MAX_ID))
    async with runtime.write_trial:
        if time.monotonic() >= runtime.writable_until:
            await runtime.write(_try_writing)
            runtime.writable_until = time.monotonic() + TRUSTED_SECONDS
    return answer({"status": "ok"})


def _try_writing(transaction: Transaction) -> None:
    """Write among the answers, which expire. The text is random, so that it cannot be packed."""
    record = idempotency.Record("", 200, secrets.token_hex(TRIAL_BYTES // 2))
    idempotency.replace(transaction.connection, "health", record)
