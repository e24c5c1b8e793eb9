"""This tells `store.database` how to recognise the bot's file and where its migrations are."""

from pathlib import Path

import sqlalchemy as sa

from mastermind.store.bot.tables import REVISION, metadata
from mastermind.store.database import Schema

_FORMAT_1_TABLES = {"tokens", "games", "seats", "threads", "inbox", "outbox"}


def _is_format_1(connection: sa.Connection) -> bool:
    """Recognise a file that release 1.0 wrote, which has a `user_version` and no revision."""
    version = connection.exec_driver_sql("PRAGMA user_version").scalar()
    return version == 1 and _FORMAT_1_TABLES.issubset(sa.inspect(connection).get_table_names())


BOT_SCHEMA = Schema(
    description="a database of Mastermind's Slack bot",
    metadata=metadata,
    revision=REVISION,
    migrations=Path(__file__).parent / "migrations",
    telltale_table="inbox",
    predates_alembic=_is_format_1,
)
