"""The schema, for SQLite and PostgreSQL. A change here needs a migration and a new REVISION."""

import sqlalchemy as sa

REVISION = "0001"

metadata = sa.MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_name)s",
    }
)

players = sa.Table(
    "players",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("token_hash", sa.Text, unique=True),
)

# The setup. `move_count`, `updated_at` and `over` follow from the moves and change with them.
games = sa.Table(
    "games",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("uid", sa.Text, nullable=False),
    sa.Column("owner_id", sa.Integer, sa.ForeignKey("players.id")),
    sa.Column("mode", sa.Text, nullable=False),
    sa.Column("series", sa.Text),
    sa.Column("day", sa.Date),
    sa.Column("late", sa.Boolean, nullable=False),
    sa.Column("imported", sa.Boolean, nullable=False),
    sa.Column("pegs", sa.Integer, nullable=False),
    sa.Column("alphabet", sa.Text, nullable=False),
    sa.Column("repeats", sa.Boolean, nullable=False),
    sa.Column("attempts", sa.Integer),
    sa.Column("secret", sa.Text),
    sa.Column("by_hand", sa.Boolean, nullable=False),
    sa.Column("codemaker", sa.Text),
    sa.Column("lockstep", sa.Boolean, nullable=False),
    sa.Column("move_count", sa.Integer, nullable=False),
    sa.Column("over", sa.Boolean, nullable=False),
    sa.Column("created_at", sa.BigInteger, nullable=False),
    sa.Column("updated_at", sa.BigInteger, nullable=False),
    sa.UniqueConstraint("uid", "owner_id"),
    sa.Index("ix_games_latest", "owner_id", "over", "updated_at"),
    sa.Index("ix_games_series", "series"),
    sa.Index("ix_games_days", "owner_id", "day"),
    sqlite_autoincrement=True,  # the number of a deleted game is never given out again
)

# The columns from `outcome` on follow from the moves, so that statistics replay nothing.
seats = sa.Table(
    "seats",
    metadata,
    sa.Column("game_id", sa.ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("seat", sa.Integer, primary_key=True),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("solver", sa.Text),
    sa.Column("player_id", sa.Integer, sa.ForeignKey("players.id")),
    sa.Column("outcome", sa.Text),
    sa.Column("guesses", sa.Integer),
    sa.Column("hints", sa.Integer),
    sa.Column("ended_at", sa.BigInteger),
    sa.Index("ix_seats_results", "player_id", "ended_at"),
    sqlite_with_rowid=False,
)

# Append only. `data` is a JSON object of the fields that belong to the move's kind.
moves = sa.Table(
    "moves",
    metadata,
    sa.Column("game_id", sa.ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("seq", sa.Integer, primary_key=True),
    sa.Column("kind", sa.Text, nullable=False),
    sa.Column("seat", sa.Integer, nullable=False),
    sa.Column("turn", sa.Integer, nullable=False),
    sa.Column("data", sa.Text, nullable=False),
    sa.Column("played_at", sa.BigInteger, nullable=False),
    sa.Index(
        "ix_moves_one_guess",
        "game_id",
        "seat",
        "turn",
        unique=True,
        sqlite_where=sa.text("kind = 'guess'"),
        postgresql_where=sa.text("kind = 'guess'"),
    ),
    sqlite_with_rowid=False,
)
