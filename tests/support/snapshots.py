"""A populated database of each schema revision, as JSON that loads into SQLite and PostgreSQL.

After adding a migration, write its snapshot; never rewrite an older one:

    python -m tests.support.snapshots
"""

import base64
import json
import tempfile
from datetime import date, datetime
from pathlib import Path

from sqlalchemy import JSON, MetaData, null

from lama_scorer.app import create_app
from lama_scorer.config import load_settings
from lama_scorer.storage.database import db
from lama_scorer.storage.migrating import known_revisions

from .client import Household, answered, player_id
from .routes import furnish

FOLDER = Path(__file__).parents[1] / "data/databases"
_READERS = {date: date.fromisoformat, datetime: datetime.fromisoformat, bytes: str.encode}


def read_snapshot(revision):
    return json.loads((FOLDER / f"{revision}.json").read_text(encoding="utf-8"))


def insert_rows(connection, tables):
    schema = MetaData()
    schema.reflect(connection)
    for table in schema.sorted_tables:
        for row in tables.get(table.name, ()):
            values = {name: _read(table.c[name].type, value) for name, value in row.items()}
            connection.execute(table.insert().values(values))


def _read(column_type, value):
    if value is None:
        return null()
    if isinstance(value, dict) and "base64" in value:
        return base64.b64decode(value["base64"])
    is_plain = isinstance(column_type, JSON) or column_type.python_type not in _READERS
    return value if is_plain else _READERS[column_type.python_type](value)


def _written(value):
    if isinstance(value, datetime):
        return value.replace(tzinfo=None).isoformat()
    if isinstance(value, bytes):
        return {"base64": base64.b64encode(value).decode()}
    return value.isoformat()


def _populate(family):
    furnish(family, ("Sølvi", "Åse", "Jürgen"))
    chosen = {"cards": [], "return_token": 1, "triples": 1}
    game = family.play([(chosen, 7)], edition="dice", starting_points=[25, 0])
    path = f"/games/{game['id']}"
    answered(family.player.post(f"{path}/players", {"name": "C"}, {"Idempotency-Key": "k"}), 201)
    answered(family.player.post(f"{path}/players/{player_id(game, 'A')}/leave"))
    answered(family.player.put(f"{path}/draft/{player_id(game, 'B')}", {"number": 2, "points": 3}))
    answered(family.host.post("/group/keys/viewer"))
    family.play([(31, 1), (9, 1)], ["Mum", "B"], started_at="2025-05-01", table=2)
    mum, kari = answered(family.host.get("/players"))["items"][0], player_id(game, "A")
    answered(family.host.post(f"/players/{mum['id']}/merge", {"into": kari}))
    season = {"name": "Spring", "since": "2026-03-01", "until": "2026-05-31"}
    answered(family.player.post("/seasons", season), 201)
    answered(family.player.post("/house-rulings", {"question": "Peek?", "decision": "No."}), 201)
    answered(family.player.patch(f"/players/{kari}", {"colour": "teal"}))
    answered(family.player.delete(f"{path}/rounds/2?id={2**30}"))
    lists = ["/players", "/imports", "/records", "/seasons", "/house-rulings"]
    return ["/games", "/games?deleted=true", f"{path}/changes", *lists]


def write_snapshot():
    with tempfile.TemporaryDirectory() as folder:
        app = create_app(load_settings({"LAMA_DATA_DIR": folder}))
        family = Household(app, "Family")
        answers = {path: answered(family.host.get(path)) for path in _populate(family)}
        with app.app_context():
            schema = MetaData()  # Reflection gives the values as stored, without the models' types.
            schema.reflect(db.engine)
            tables = {
                table.name: [row._asdict() for row in db.session.execute(table.select())]
                for table in schema.sorted_tables
                if table.name != "alembic_version"
            }
    snapshot = {"host_key": family.keys["host"], "tables": tables, "answers": answers}
    FOLDER.mkdir(exist_ok=True)
    with (FOLDER / f"{known_revisions()[0]}.json").open("x", encoding="utf-8") as target:
        json.dump(snapshot, target, default=_written, ensure_ascii=False)


if __name__ == "__main__":
    write_snapshot()
