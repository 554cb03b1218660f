"""The ids of games, rounds and endings, and the other ids that a game has gone by."""

import hashlib
import re
import secrets
from dataclasses import replace
from uuid import UUID, uuid5

from sqlalchemy import select

from lama_scorer.scoring import Game, Round
from lama_scorer.storage.database import db
from lama_scorer.storage.models import GameRow

from .limits import LARGEST_INTEGER

GAME_ID = re.compile(r"[0-9a-f]{21}")
# Smaller ids exist too: the first releases numbered each game's events from 2 up.
EVENT_IDS = range(2**24, LARGEST_INTEGER + 1)

# This must never change, because the games in exported files are recognised by it.
_NAMESPACE = UUID("5d0c7b0e-6f3a-4c53-9a1e-2b8f4a7c1d90")


def new_event_id() -> int:
    """Picks a random id, so that two phones can each add a round without agreeing first."""
    return secrets.choice(EVENT_IDS)


def with_event_ids(game: Game, game_id: str) -> Game:
    """Gives each event without an id one that is the same whenever this game is sent again.

    The id follows from the hands too, so that another round in the place of a removed one is new.
    """
    events = list(game.events)
    for place, event in enumerate(events):
        if not event.id:
            hands = event.hands if isinstance(event, Round) else ()
            written = [(hand.points, "".join(hand.cards or ()), hand.triples) for hand in hands]
            digest = hashlib.sha256(f"{game_id} {place} {written}".encode()).digest()
            events[place] = replace(event, id=EVENT_IDS[int.from_bytes(digest) % len(EVENT_IDS)])
    return replace(game, events=tuple(events))


def uuid_of(name: str) -> str:
    return str(uuid5(_NAMESPACE, name.encode("unicode_escape").decode()))


def own_key(game_id: str) -> str:
    """Spells a game's id as it stands in `source_key`, the column that lists a game's other ids."""
    return f"play:{uuid_of(game_id)}"


def find_game(group_id: str, game_id: str) -> GameRow | None:
    """Finds the group's game that has this id, or that a game with this id was merged into."""
    row = db.session.get(GameRow, game_id)
    if row and row.group_id == group_id:
        return row
    known_as = GameRow.source_key.contains(own_key(game_id))
    games = select(GameRow).filter_by(group_id=group_id).where(known_as)
    return db.session.scalar(games.order_by(GameRow.deleted).limit(1))


def remember_keys(row: GameRow, *keys: str) -> None:
    known = [*(row.source_key or "").split(), *keys]
    row.source_key = " ".join(dict.fromkeys(key for key in known if key != own_key(row.id))) or None
