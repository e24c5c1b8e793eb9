"""The first answers to requests that had an idempotency key."""

from typing import NamedTuple

import sqlalchemy as sa

from mastermind.session.clock import now
from mastermind.store.tables import idempotency_records as records

_FIND = sa.select(records.c.request, records.c.status, records.c.body).where(
    records.c.key == sa.bindparam("key")
)
_ADD = records.insert()


class Record(NamedTuple):
    """The hash of a request, and the status and body of its first answer."""

    request: str
    status: int
    body: str


def find(connection: sa.Connection, key: str) -> Record | None:
    row = connection.execute(_FIND, {"key": key}).first()
    return Record(*row) if row else None


def add(connection: sa.Connection, key: str, record: Record) -> None:
    connection.execute(_ADD, {"key": key, "created_at": now(), **record._asdict()})


def replace(connection: sa.Connection, key: str, record: Record) -> None:
    connection.execute(records.delete().where(records.c.key == key))
    add(connection, key, record)


def forget(connection: sa.Connection, before: int) -> None:
    connection.execute(records.delete().where(records.c.created_at < before))
