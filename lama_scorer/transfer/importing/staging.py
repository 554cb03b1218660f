"""All or nothing, in short transactions: rows go into a hidden group, and move over at once."""

from collections.abc import Sequence
from datetime import timedelta

from sqlalchemy import delete, insert, select, update

from lama_scorer.scorebook.groups import delete_group, get_group, touch_history
from lama_scorer.scorebook.sheet import Json
from lama_scorer.scorebook.text import name_key
from lama_scorer.storage.columns import now
from lama_scorer.storage.database import connection, db, write_transaction
from lama_scorer.storage.models import (
    ChangeRow,
    GameRow,
    Group,
    GroupKey,
    Import,
    Night,
    Player,
    SeatRow,
)

from .holdings import import_ids
from .plan import GameRows, Plan

GAMES_AT_ONCE = 200
_GIVEN_UP_AFTER = timedelta(hours=1)


class Overtaken(Exception):
    """The group is no longer as the plan found it."""


def open_stage(plan: Plan) -> None:
    _sweep()
    staging = plan.staging
    with write_transaction(staging.id):
        values = {"id": staging.id, "name": staging.name, "timezone": staging.timezone}
        connection().execute(insert(Group), values)
        _insert(Player, plan.new_players())


def stage(plan: Plan, games: Sequence[GameRows]) -> None:
    with write_transaction(plan.staging.id):
        _insert(GameRow, [rows.game for rows in games])
        _insert(SeatRow, [seat for rows in games for seat in rows.seats])
        _insert(ChangeRow, [change for rows in games for change in rows.changes])


def publish(plan: Plan, versions: dict[str, int]) -> None:
    """Inside the group's write transaction."""
    group = get_group(plan.held.group_id)
    _check_nothing_moved(plan, group)
    for model in (Player, GameRow):
        moved = update(model).filter_by(group_id=plan.staging.id).values(group_id=group.id)
        count = connection().execute(moved).rowcount
    if count != len(plan.games):
        raise Overtaken  # by a restore, or by the sweep
    taken = set(db.session.scalars(select(Night.date).filter_by(group_id=group.id)))
    nights = [night for night in plan.nights if night["date"] not in taken]
    _insert(Night, [night | {"group_id": group.id} for night in nights])
    additions: Json = {
        "versions": versions,
        "nights": [night | {"date": night["date"].isoformat()} for night in nights],
    }
    if adopted := plan.adopted:
        additions["settings"] = {
            "timezone": [group.timezone, adopted.timezone],
            "house_rules": [group.house_rules, adopted.house_rules],
        }
        group.timezone, group.house_rules = adopted.timezone, adopted.house_rules
    db.session.add(
        Import(
            id=plan.import_id,
            group_id=group.id,
            format=plan.findings.format,
            game_count=len(plan.games),
            additions=additions,
        )
    )
    delete_group(plan.staging.id)
    touch_history(group.id)


def discard(staging_id: str) -> None:
    some = select(GameRow.id).filter_by(group_id=staging_id).limit(5 * GAMES_AT_ONCE)
    is_empty = False
    while not is_empty:
        with write_transaction(staging_id):
            deleted = connection().execute(delete(GameRow).where(GameRow.id.in_(some)))
            if is_empty := not deleted.rowcount:
                delete_group(staging_id)


def _sweep() -> None:
    """Removes what was staged by a server that died before it could publish."""
    is_stale = Group.created_at < now() - _GIVEN_UP_AFTER
    stale = select(Group.id).where(is_stale, Group.id.not_in(select(GroupKey.group_id)))
    for staging_id in db.session.scalars(stale).all():
        discard(staging_id)


def _check_nothing_moved(plan: Plan, group: Group) -> None:
    players = db.session.execute(select(Player.id, Player.name_key).filter_by(group_id=group.id))
    ids_by_name = {player.name_key: player.id for player in players}
    used = set(plan.players.values())
    new_names = {name_key(plan.names[id_]) for id_ in used - plan.held.names.keys()}
    any_game = select(GameRow.id).filter_by(group_id=group.id).limit(1)
    if (
        group.timezone != plan.held.timezone
        or import_ids(group.id) != plan.held.import_ids
        or not set(ids_by_name.values()) >= used & plan.held.names.keys()
        or not new_names.isdisjoint(ids_by_name)
        or (plan.adopted and db.session.scalar(any_game))
    ):
        raise Overtaken


def _insert(model: type[Player | GameRow | SeatRow | ChangeRow | Night], rows: list[Json]) -> None:
    if rows:
        connection().execute(insert(model), rows)
