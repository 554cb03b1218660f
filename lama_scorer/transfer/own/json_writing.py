"""The JSON export: everything of a group but its keys."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from sqlalchemy import select

from lama_scorer.scorebook.house_rulings import list_house_rulings
from lama_scorer.scorebook.record import changes_by_game
from lama_scorer.scorebook.stored_game import StoredGame
from lama_scorer.storage.columns import now
from lama_scorer.storage.database import db
from lama_scorer.storage.formats import Written, write_aliases, write_game, write_parts
from lama_scorer.storage.models import FormerId, FormerName, Group, Night, Player, Season
from lama_scorer.storage.values import Aliases, Change

from ..keys import stored_keys
from .json_schemas import HeadSchema

# A field may be added within a version, if a file without it still reads.
FORMAT, VERSION = "lama-scorer", 1


def write_json(group: Group, batches: Iterable[Sequence[StoredGame]]) -> bytes:
    stamp = {"format": FORMAT, "version": VERSION, "exported_at": now().isoformat()}
    document = stamp | HeadSchema().dump(_head(group)) | {"games": _games(group, batches)}
    return "".join(_in_lines(document)).encode()


def _in_lines(document: Mapping[str, object]) -> Iterator[str]:
    """A line for each item of a list: easy to read and compare, and games need not pile up."""
    encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode
    for place, (name, value) in enumerate(document.items()):
        yield ("," if place else "{") + f"\n{encode(name)}:"
        if isinstance(value, list | Iterator):
            yield "[" + ",".join(f"\n {encode(item)}" for item in value) + "]"
        else:
            yield encode(value)
    yield "\n}\n"


def _head(group: Group) -> dict[str, object]:
    scalars, ours = db.session.scalars, {"group_id": group.id}
    former_names = defaultdict(list)
    for former in scalars(select(FormerName).filter_by(**ours).order_by(FormerName.name_key)):
        former_names[former.player_id].append(former.name)
    players = [
        {"id": player.id, "name": player.name, "guest": player.guest, "archived": player.archived}
        | _if_set(colour=player.colour, former_names=former_names[player.id])
        for player in scalars(select(Player).filter_by(**ours).order_by(Player.name_key))
    ]
    return {
        "group": group,
        "players": players,
        "former_ids": scalars(
            select(FormerId).join(Player).filter_by(**ours).order_by(FormerId.id)
        ),
        "nights": scalars(select(Night).filter_by(**ours).order_by(Night.date, Night.id)),
        "seasons": scalars(select(Season).filter_by(**ours).order_by(Season.id)),
        "house_rulings": list_house_rulings(group.id)[::-1],
    }


def _games(group: Group, batches: Iterable[Sequence[StoredGame]]) -> Iterator[Written]:
    for batch in batches:
        changes = changes_by_game(group.id, [stored.id for stored in batch])
        for stored in batch:
            row, game = stored.row, write_game(stored.game)
            seldom = {name: game.pop(name) for name in ("ending_id", "seat_order")}
            if stored.aliases != Aliases():
                seldom["aliases"] = write_aliases(stored.aliases)
            yield {
                "id": row.id,
                "version": row.version,
                "started_at": row.started_at.isoformat(),
                "played_at": row.played_at.isoformat(),
                "location": row.location,
                "deleted": row.deleted,
                **_if_set(date_only=row.date_only, table_number=row.table_number),
                **game,
                **_if_set(**seldom),
                "rematch_id": row.rematch_id,
                "known_as": stored_keys(row.source_key),
                "changes": list(map(_change, changes.get(row.id, ()))),
            }


def _change(change: Change) -> Written:
    return {
        "version": change.version,
        "at": change.at.isoformat(),
        "kind": change.kind,
        "round_number": change.round_number,
        "reverts": change.reverts,
        "before": write_parts(change.before),
        "after": write_parts(change.after),
        **_if_set(made_by=change.made_by),
    }


def _if_set(**values: object) -> dict[str, object]:
    return {name: value for name, value in values.items() if value}
