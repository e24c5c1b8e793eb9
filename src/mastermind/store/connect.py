"""A server's database, from its URL."""

from pathlib import Path

from mastermind.session.errors import StoreError
from mastermind.store.database import Database, open_file


def is_postgres(url: str) -> bool:
    return url.startswith(("postgres://", "postgresql://", "postgresql+psycopg://"))


def open_url(url: str, *, keep_journal: bool = False) -> Database:
    """Open and migrate `postgresql://...`, `sqlite:///PATH` or a path, ready to write."""
    if is_postgres(url):
        from mastermind.store.postgres import open_postgres

        return open_postgres(url)
    path = url.removeprefix("sqlite:///")
    if "://" in path or path in ("", ":memory:"):
        raise StoreError("The database must be postgresql://..., sqlite:///PATH or a file's path.")
    database = open_file(Path(path).expanduser().absolute(), to_write=True)
    if not keep_journal:
        database.use_write_ahead_log()
    return database
