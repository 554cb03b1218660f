"""Keep what an import added"""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    with op.batch_alter_table("imports") as batch_op:
        batch_op.add_column(sa.Column("game_count", sa.Integer(), nullable=False))
        batch_op.add_column(sa.Column("additions", sa.JSON(), nullable=False))


def downgrade() -> None:
    with op.batch_alter_table("imports") as batch_op:
        batch_op.drop_column("additions")
        batch_op.drop_column("game_count")
