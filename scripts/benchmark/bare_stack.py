"""The yardstick: the same server and database settings, and routes that do one thing each."""

import sys

from flask import Flask
from sqlalchemy import select
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column

from lama_scorer.config import load_settings
from lama_scorer.server.listening import create_server
from lama_scorer.storage.database import db, init_database, write_transaction


class Base(DeclarativeBase):
    pass


class Note(Base):
    __tablename__ = "benchmark_notes"

    id: Mapped[int] = mapped_column(primary_key=True)
    text: Mapped[str]


app = Flask(__name__)


@app.post("/notes")
def insert_one() -> tuple[dict[str, int], int]:
    note = Note(text="note")
    with write_transaction():
        db.session.add(note)
    return {"id": note.id}, 201


@app.get("/notes/<int:note_id>")
def select_one(note_id: int) -> dict[str, str]:
    return {"text": db.session.scalars(select(Note).where(Note.id == note_id)).one().text}


if __name__ == "__main__":
    init_database(app, load_settings().database_url)
    with app.app_context():
        Base.metadata.create_all(db.engine)
    create_server(app, "127.0.0.1", int(sys.argv[1])).run()
