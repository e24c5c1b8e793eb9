"""Create the bot's tables, and move into them the rows of a file that release 1.0 wrote.

That release wrote format 1, which has untyped columns and no Alembic revision.
"""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = None

FORMAT_1_COLUMNS = {
    "tokens": "server, team, user, token",
    "games": "server, number, team, channel, thread, creator, invite, watched, ended_at",
    "seats": "server, number, user, seat, done, winner, solved_in",
    "threads": "server, team, channel, ts, number",
    "inbox": "key, message",
    "outbox": "id, reply",
}


def upgrade() -> None:
    old_tables = FORMAT_1_COLUMNS if sa.inspect(op.get_bind()).has_table("inbox") else {}
    for table in old_tables:  # SQLite cannot change a column's type in place
        op.rename_table(table, f"old_{table}")
    _create_tables()
    for table, columns in old_tables.items():
        op.execute(
            f"INSERT INTO {table} ({columns}) SELECT {columns} FROM old_{table} ORDER BY rowid"
        )
        op.drop_table(f"old_{table}")
    op.execute("PRAGMA user_version = 2")  # so that release 1.0 refuses the file as too new


def _create_tables() -> None:
    op.create_table(
        "tokens",
        sa.Column("server", sa.Text(), nullable=False),
        sa.Column("team", sa.Text(), nullable=False),
        sa.Column("user", sa.Text(), nullable=False),
        sa.Column("token", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("server", "team", "user", name="pk_tokens"),
    )
    op.create_table(
        "games",
        sa.Column("server", sa.Text(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("team", sa.Text(), nullable=False),
        sa.Column("channel", sa.Text()),
        sa.Column("thread", sa.Text()),
        sa.Column("creator", sa.Text(), nullable=False),
        sa.Column("invite", sa.Text()),
        sa.Column("watched", sa.Boolean(), nullable=False),
        sa.Column("ended_at", sa.Float()),
        sa.PrimaryKeyConstraint("server", "number", name="pk_games"),
    )
    op.create_table(
        "seats",
        sa.Column("server", sa.Text(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("user", sa.Text(), nullable=False),
        sa.Column("seat", sa.Integer(), nullable=False),
        sa.Column("done", sa.Boolean(), nullable=False),
        sa.Column("winner", sa.Boolean()),
        sa.Column("solved_in", sa.Integer()),
        sa.PrimaryKeyConstraint("server", "number", "user", name="pk_seats"),
    )
    op.create_table(
        "threads",
        sa.Column("server", sa.Text(), nullable=False),
        sa.Column("team", sa.Text(), nullable=False),
        sa.Column("channel", sa.Text(), nullable=False),
        sa.Column("ts", sa.Text(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("server", "team", "channel", "ts", name="pk_threads"),
    )
    op.create_table(
        "inbox",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("message", sa.Text()),
        sa.PrimaryKeyConstraint("id", name="pk_inbox"),
        sa.UniqueConstraint("key", name="uq_inbox"),
    )
    op.create_index(
        "ix_inbox_unanswered", "inbox", ["id"], sqlite_where=sa.text("message IS NOT NULL")
    )
    op.create_table(
        "outbox",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("reply", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_outbox"),
    )
