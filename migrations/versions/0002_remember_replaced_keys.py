"""Remember replaced keys."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "replaced_keys",
        sa.Column("key", sa.String(length=64), nullable=False),
        sa.PrimaryKeyConstraint("key", name=op.f("pk_replaced_keys")),
    )


def downgrade() -> None:
    op.drop_table("replaced_keys")
