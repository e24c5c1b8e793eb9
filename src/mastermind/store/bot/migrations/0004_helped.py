"""Record whether a seat had help. The results so far count as unaided."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column(
        "seats", sa.Column("helped", sa.Boolean(), nullable=False, server_default=sa.false())
    )
