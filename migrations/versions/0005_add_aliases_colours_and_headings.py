"""Add games' aliases, players' colours and remembered headings, and give two columns plain names.

A night's notes get an id of their own, so that one date can hold two.
"""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.alter_column("games", "sheet", new_column_name="game")
    op.alter_column("games", "pulse", new_column_name="update_count")
    op.add_column("games", sa.Column("aliases", sa.JSON(), server_default="{}", nullable=False))
    op.add_column("players", sa.Column("colour", sa.String(length=16), nullable=True))
    op.add_column("groups", sa.Column("headings", sa.JSON(), server_default="{}", nullable=False))

    nights = _take_nights()
    _create_nights(
        [night | {"id": f"{number:021x}"} for number, night in enumerate(nights)],
        sa.Column("id", sa.String(length=32), nullable=False),
        sa.Column("written_for", sa.Date(), nullable=True),
        sa.Column("game_ids", sa.JSON(), nullable=True),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_nights")),
    )
    op.create_index("ix_nights_group_id_date", "nights", ["group_id", "date"])


def _take_nights() -> list[dict[str, Any]]:
    query = sa.text("SELECT group_id, date, title, place, note FROM nights").columns(date=sa.Date)
    nights = [night._asdict() for night in op.get_bind().execute(query)]
    op.drop_table("nights")
    return nights


def _create_nights(nights: list[dict[str, Any]], *further: sa.schema.SchemaItem) -> None:
    table = op.create_table(
        "nights",
        sa.Column("group_id", sa.String(length=32), nullable=False),
        sa.Column("date", sa.Date(), nullable=False),
        sa.Column("title", sa.String(), nullable=True),
        sa.Column("place", sa.String(), nullable=True),
        sa.Column("note", sa.String(), nullable=True),
        sa.ForeignKeyConstraint(
            ["group_id"], ["groups.id"], name=op.f("fk_nights_group_id"), ondelete="CASCADE"
        ),
        *further,
    )
    op.bulk_insert(table, nights)


def downgrade() -> None:
    """Fails, and so loses nothing, if a date holds two nights' notes."""
    by_date = sa.PrimaryKeyConstraint("group_id", "date", name=op.f("pk_nights"))
    _create_nights(_take_nights(), by_date)
    op.drop_column("groups", "headings")
    op.drop_column("players", "colour")
    op.drop_column("games", "aliases")
    op.alter_column("games", "update_count", new_column_name="pulse")
    op.alter_column("games", "game", new_column_name="sheet")
