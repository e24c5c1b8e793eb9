"""The variants of the rules. Every earlier game was played with none of them."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    for name, usual in (
        ("leading_zero", sa.true()),
        ("blanks", sa.false()),
        ("strict", sa.false()),
    ):
        op.add_column("games", sa.Column(name, sa.Boolean(), nullable=False, server_default=usual))
