"""Mark the tokens and games so far as belonging to any workspace.

They were filed under a message's `team_id`, which in a shared channel can be the other workspace's.
"""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    for table in ("tokens", "games"):
        op.add_column(
            table, sa.Column("any_team", sa.Boolean(), nullable=False, server_default=sa.false())
        )
        op.execute(f"UPDATE {table} SET any_team = 1")
