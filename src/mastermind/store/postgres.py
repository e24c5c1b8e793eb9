"""PostgreSQL: opening it, and news of changed games between processes."""

import threading
from collections.abc import Callable, Collection
from contextlib import suppress

import psycopg
import sqlalchemy as sa

from mastermind.session.errors import StoreError
from mastermind.store.database import POOL, Database

CHANNEL = "mastermind_games"
_TIMEOUTS = {"connect_timeout": "3", "tcp_user_timeout": "10000", "keepalives_idle": "30"}


def _url(text: str) -> sa.URL:
    try:
        url = sa.make_url(text)
    except (sa.exc.ArgumentError, ValueError):
        raise StoreError("The database URL cannot be read.") from None
    return url.set(drivername="postgresql+psycopg", query={**_TIMEOUTS, **url.query})


def open_postgres(text: str) -> Database:
    url = _url(text)
    engine = sa.create_engine(url, pool_size=POOL, pool_pre_ping=True, hide_parameters=True)
    place = f"{url.host or url.query.get('host', 'localhost')}:{url.port or 5432}"
    database = Database(engine, f"The database {url.database or ''} at {place}")
    try:
        database.migrate()
    except StoreError:
        database.close()
        raise
    return database


def announce(connection: sa.Connection, ids: Collection[int]) -> None:
    """Tell the other processes that these games have changed, once the transaction commits."""
    connection.exec_driver_sql("SELECT pg_notify(%s, %s)", (CHANNEL, ",".join(map(str, ids))))


def listen(text: str, hear: Callable[[list[int] | None], None], stop: threading.Event) -> None:
    """Pass on the ids of changed games until `stop`. None says that some may have been missed."""
    address = _url(text).set(drivername="postgresql").render_as_string(hide_password=False)
    while not stop.is_set():
        with suppress(psycopg.Error), psycopg.connect(address, autocommit=True) as connection:
            connection.execute(f"LISTEN {CHANNEL}")
            hear(None)
            while not stop.is_set():
                for notice in connection.notifies(timeout=0.5):
                    hear([int(game) for game in notice.payload.split(",")])
        stop.wait(1)
