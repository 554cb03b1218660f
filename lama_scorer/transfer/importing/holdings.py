"""What a group holds when an import is planned."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

from sqlalchemy import select

from lama_scorer.scorebook.groups import get_group
from lama_scorer.storage.database import db, read_snapshot
from lama_scorer.storage.models import GameRow, Import, Night, Player, SeatRow

from ..identity import own_key, stored_keys

# A night, and each player's id and total.
Likeness = tuple[date, frozenset[tuple[str, int | None]]]


@dataclass(frozen=True)
class Holdings:
    group_id: str
    timezone: str
    names: dict[str, str]  # by player id
    player_ids: dict[str, str]  # by name key
    game_ids: dict[str, str]  # by every key that a game is known by
    results: dict[Likeness, list[str]]
    nights: set[date]
    import_ids: set[str]


def holdings_of(group_id: str) -> Holdings:
    with read_snapshot():
        players = db.session.scalars(select(Player).filter_by(group_id=group_id)).all()
        games = db.session.execute(
            select(GameRow.id, GameRow.source_key).filter_by(group_id=group_id)
        )
        return Holdings(
            group_id,
            get_group(group_id).timezone,
            {player.id: player.name for player in players},
            {player.name_key: player.id for player in players},
            {key: id_ for id_, keys in games for key in (own_key(id_), *stored_keys(keys))},
            _results(group_id),
            set(db.session.scalars(select(Night.date).filter_by(group_id=group_id))),
            import_ids(group_id),
        )


def import_ids(group_id: str) -> set[str]:
    return set(db.session.scalars(select(Import.id).filter_by(group_id=group_id)))


def likeness(night: date, totals: Iterable[tuple[str, int | None]]) -> Likeness:
    return night, frozenset(totals)


def _results(group_id: str) -> dict[Likeness, list[str]]:
    seats = select(GameRow.id, GameRow.night, SeatRow.player_id, SeatRow.total).join(SeatRow)
    wanted = (GameRow.group_id == group_id, ~GameRow.deleted, SeatRow.total.is_not(None))
    totals = defaultdict(list)
    for game_id, night, player_id, total in db.session.execute(seats.where(*wanted)):
        totals[game_id, night].append((player_id, total))
    results = defaultdict(list)
    for (game_id, night), of_game in totals.items():
        results[likeness(night, of_game)].append(game_id)
    return dict(results)
