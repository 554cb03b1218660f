"""The JSON export, out and in: everything of a group but its keys."""

import json
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any

from sqlalchemy import select

from lama_scorer.errors import Invalid
from lama_scorer.i18n import N_, _, describe
from lama_scorer.scorebook.sheet import Json, read_sheet
from lama_scorer.scorebook.text import clean_name
from lama_scorer.storage.columns import now
from lama_scorer.storage.database import db
from lama_scorer.storage.models import ChangeRow, GameRow, Group, Night, Player

from ..errors import BadGame, UnreadableFile, excerpt
from ..findings import ExportedGroup, Findings, FoundGame, FoundPlayer, Past
from ..identity import MAX_KEYS, own_key, stored_keys
from . import json_shape
from .shapes import Misshapen, list_of, record, require

FORMAT, VERSION = "lama-scorer", 1
_GAMES_AT_ONCE = 200
_DAMAGED = N_("The export is damaged at “%(field)s”.")
_HEAD = record(
    {
        "group": json_shape.checked_group,
        "players": list_of(json_shape.checked_player),
        "nights": list_of(json_shape.checked_night),
        "games": list_of(lambda game: game),
    }
)


def write_json(group: Group) -> bytes:
    """One game on each line, oldest first."""
    players = db.session.scalars(
        select(Player).filter_by(group_id=group.id).order_by(Player.name_key)
    )
    nights = db.session.scalars(select(Night).filter_by(group_id=group.id).order_by(Night.date))
    head = {
        "format": FORMAT,
        "version": VERSION,
        "exported_at": now(),
        "group": _fields(group, "id", "name", "timezone", "house_rules", "created_at"),
        "players": [_fields(player, "id", "name", "guest", "archived") for player in players],
        "nights": [_fields(night, "date", "title", "place", "note") for night in nights],
    }
    games = b",\n".join(map(_encoded, _games(group.id)))
    return b'%s,"games":[\n%s\n]}\n' % (_encoded(head).removesuffix(b"}"), games)


def _games(group_id: str) -> Iterator[Json]:
    query = select(GameRow).filter_by(group_id=group_id).order_by(GameRow.started_at, GameRow.id)
    for rows in db.session.scalars(query.execution_options(yield_per=_GAMES_AT_ONCE)).partitions():
        changes = defaultdict(list)
        of_rows = select(ChangeRow.__table__).where(ChangeRow.game_id.in_([row.id for row in rows]))
        for change in db.session.execute(of_rows.order_by(ChangeRow.version)):
            names = ("version", "at", "kind", "round_number", "reverts", "before", "after")
            changes[change.game_id].append(_fields(change, *names))
        for row in rows:
            yield {
                **_fields(row, "id", "version", "started_at", "played_at", "location", "deleted"),
                **row.sheet,
                "rematch_id": row.rematch_id,
                "known_as": stored_keys(row.source_key),
                "changes": changes[row.id],
            }


def _fields(row: object, *names: str) -> Json:
    return {name: getattr(row, name) for name in names}


def _encoded(document: Json) -> bytes:
    return json.dumps(
        document, ensure_ascii=False, separators=(",", ":"), default=lambda when: when.isoformat()
    ).encode()


def is_own_json(document: Json) -> bool:
    return document.get("format") == FORMAT


def read_json(document: Json, findings: Findings) -> Iterator[FoundGame]:
    version = document.get("version")
    if isinstance(version, int) and version > VERSION:
        raise UnreadableFile(
            N_("This export comes from a newer release of lama-scorer. Upgrade to import it.")
        )
    with _damage_stops_the_file():
        require(version == VERSION, "version")
        head = _HEAD(document)
        players = [p | {"name": clean_name(p["name"])} for p in head["players"]]
    for player in players:
        findings.add_player(player.pop("id"), FoundPlayer(**player))
    findings.group = ExportedGroup(**head["group"], nights=head["nights"])
    for number, written in enumerate(head["games"], 1):
        where = _("Game %(number)s", number=number)
        with findings.one_game(where):
            yield _read_game(written, where, findings)


def _read_game(written: Any, where: str, findings: Findings) -> FoundGame:
    try:
        fields = json_shape.checked_game(written)
        game = read_sheet(fields)
        require(all(player in findings.players for player in game.players), "seats")
    except Misshapen as fault:
        raise BadGame(_(_DAMAGED, field=excerpt(fault.field))) from fault
    keys = [*fields["known_as"][: MAX_KEYS - 1], own_key(fields["id"])]
    started_at, played_at = (datetime.fromisoformat(fields[n]) for n in ("started_at", "played_at"))
    past = Past(
        fields["id"],
        fields["version"],
        fields["deleted"],
        played_at,
        fields["rematch_id"],
        fields["changes"],
    )
    return FoundGame(where, findings.check(game), started_at, keys, fields["location"], past=past)


@contextmanager
def _damage_stops_the_file() -> Iterator[None]:
    try:
        yield
    except Misshapen as fault:
        raise UnreadableFile(_DAMAGED, field=excerpt(fault.field)) from fault
    except Invalid as refusal:
        reason = describe(refusal)
        raise UnreadableFile(N_("The export is damaged. %(reason)s"), reason=reason) from refusal
