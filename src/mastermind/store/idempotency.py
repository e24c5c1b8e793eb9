"""The first answers to requests that had an idempotency key."""

from typing import NamedTuple

import sqlalchemy as sa

from mastermind.session.game import now
from mastermind.store.tables import receipts

_FIND = sa.select(receipts.c.request, receipts.c.status, receipts.c.body).where(
    receipts.c.key == sa.bindparam("key")
)
_ADD = receipts.insert()


class Receipt(NamedTuple):
    request: str
    status: int
    body: str


def find(connection: sa.Connection, key: str) -> Receipt | None:
    row = connection.execute(_FIND, {"key": key}).first()
    return Receipt(*row) if row else None


def add(connection: sa.Connection, key: str, receipt: Receipt) -> None:
    connection.execute(_ADD, {"key": key, "created_at": now(), **receipt._asdict()})


def forget(connection: sa.Connection, before: int) -> None:
    connection.execute(receipts.delete().where(receipts.c.created_at < before))
