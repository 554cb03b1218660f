"""An import from start to end: parse the file, ask what it leaves open, store it at once."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, partial
from itertools import chain, islice
from typing import NamedTuple, TypeVar

from sqlalchemy import select

from lama_scorer.config import MAX_UPLOAD_BYTES
from lama_scorer.scorebook.arrivals import save_merged
from lama_scorer.scorebook.clock import checked_start
from lama_scorer.scorebook.groups import get_group
from lama_scorer.scorebook.identity import own_key, remember_keys
from lama_scorer.scorebook.new_games import insert_games
from lama_scorer.scorebook.players import player_names
from lama_scorer.scorebook.stored_game import StoredGame
from lama_scorer.scorebook.text import name_key
from lama_scorer.storage.database import db
from lama_scorer.storage.formats import write_aliases
from lama_scorer.storage.models import GameRow, Import, Player
from lama_scorer.storage.models.imports import Additions, UpdatedGame

from ..errors import FileTooLarge, GroupKeptChanging
from ..findings import Findings, FoundGame, Known, Remark, TablePreview
from ..questions import OpenQuestions, Options, Question
from ..reading import read_file
from .arrivals import taken_ids
from .duplicates import Update
from .group_data import GroupData
from .matching import GamesHere
from .names import ImportedName, known_names
from .plan import Plan

Answer = TypeVar("Answer")
_TRIES = 3
_GAMES_PER_STEP = 200
_DELETED_LISTED = 20


class Progress(NamedTuple):
    stage: str  # "reading", "checking", and but for a dry run "saving"
    done: int
    total: int | None = None


@dataclass(frozen=True)
class Report:
    id: str | None
    format: str
    changes_something: bool
    imported: int
    replaced: int
    duplicates: int
    deleted: int
    deleted_ids: list[str]
    undated: int
    other_games: int
    skipped: list[Remark]
    warnings: list[Remark]
    questions: list[Question]
    answered: list[Question]
    tables: list[TablePreview]
    players: list[ImportedName]
    corrections: list[Question]
    games: Iterator[StoredGame]  # one at a time, as there may be thousands


class _Overtaken(Exception):
    """The group is no longer as the plan found it."""


def check_size(size: int) -> None:
    if size > MAX_UPLOAD_BYTES:
        raise FileTooLarge(megabytes=MAX_UPLOAD_BYTES // 2**20)


def run_import(
    group_id: str,
    data: bytes,
    options: Options,
    finish: Callable[[Report, Callable[[], None]], Answer],
    *,
    dry_run: bool = False,
    any_size: bool = False,
) -> Iterator[Progress | Answer]:
    """Yields its progress, and last what `finish(report, store)` returns.

    Unless it is a dry run, `finish` calls `store` inside the group's write transaction. Everything
    before that runs without a lock, and is done again if the group has changed meanwhile.
    """
    for _try in range(_TRIES):
        db.session.rollback()  # Each try begins from the group as it is by now.
        findings = Findings(options, _what_is_known(group_id), any_size=any_size)
        if options.date:
            checked_start(options.date, findings.timezone)
        games: list[FoundGame] = []
        for found in read_file(data, findings):
            games.append(found)
            if len(games) % _GAMES_PER_STEP == 0:
                yield Progress("reading", len(games))
        plan = Plan(group_id, findings, games)
        steps = (done for done in plan.prepare() if done % _GAMES_PER_STEP == 0)
        yield from (Progress("checking", done, len(plan.new)) for done in steps)
        report = _report(plan, dry_run=dry_run)
        if not dry_run:
            if report.questions:
                raise OpenQuestions(report.questions)
            yield Progress("saving", 0, len(plan.new))
        with suppress(_Overtaken):
            yield finish(report, partial(_store, plan) if report.id else lambda: None)
            return
    raise GroupKeptChanging


def _what_is_known(group_id: str) -> Known:
    group = get_group(group_id)
    games_here = cache(partial(GamesHere, group_id))
    return Known(
        group.timezone,
        known_names(group_id),
        group.headings,
        lambda games: games_here().earlier_night(games),
    )


def _report(plan: Plan, *, dry_run: bool) -> Report:
    findings, group_data, listed = plan.findings, GroupData(plan), plan.findings.options.listed
    updated = [update.preview for update in plan.updates if update.preview]
    new = (rows.preview(plan.names.by_id) for rows in plan.rows)
    named = findings.players if plan.foreign else plan.duplicates.named
    changes_something = bool(plan.rows or plan.updates or plan.new_players or group_data.is_news)
    return Report(
        id=plan.import_id if changes_something and not dry_run else None,
        format=findings.format,
        changes_something=changes_something,
        imported=len(plan.rows) + len(updated),
        replaced=len(updated),
        duplicates=plan.duplicates.count,
        deleted=len(plan.duplicates.deleted_ids),
        deleted_ids=plan.duplicates.deleted_ids[:_DELETED_LISTED],
        undated=sum(game.found.lacks_own_date or not game.found.started for game in plan.new),
        other_games=findings.other_games,
        skipped=findings.skipped,
        warnings=[*findings.warnings, *group_data.warnings()],
        questions=[asked for asked in findings.questions.values() if asked.answer is None],
        answered=[asked for asked in findings.questions.values() if asked.answer is not None],
        tables=findings.tables,
        players=[plan.names.describe(key) for key in findings.players if key in named],
        corrections=[asked for asked in findings.questions.values() if asked.before][:listed],
        games=islice(chain(updated, new), listed),
    )


def _store(plan: Plan) -> None:
    if _is_overtaken(plan):
        raise _Overtaken
    group_data, ours = GroupData(plan), {"group_id": plan.group_id, "import_id": plan.import_id}
    for id_, found in plan.new_players.items():
        name = plan.names.by_id[id_]
        db.session.add(Player(id=id_, name=name, name_key=name_key(name), **found.marks, **ours))
    db.session.flush()
    updated = {update.game_id: _store_update(plan, update) for update in plan.updates}
    versions = {rows.game["id"]: rows.version for rows in plan.rows}
    additions = Additions(versions=versions, nights=[], updated=updated)
    group_data.store(additions)
    insert_games(plan.rows)
    for earlier_id, later_id in plan.rematches.items():
        earlier = db.session.get_one(GameRow, earlier_id)
        earlier.rematch_id = earlier.rematch_id or later_id
    game_count = len(plan.rows) + sum(update.preview is not None for update in plan.updates)
    record = {"format": plan.findings.format, "game_count": game_count, "additions": additions}
    db.session.add(Import(id=plan.import_id, group_id=plan.group_id, **record))


def _store_update(plan: Plan, update: Update) -> UpdatedGame:
    """Returns what undoing needs to know."""
    row = db.session.get_one(GameRow, update.game_id)
    before = UpdatedGame(
        version=row.version,
        source_key=row.source_key,
        aliases=write_aliases(row.aliases),
        played_at=row.played_at.isoformat(),
    )
    remember_keys(row, *update.keys)
    # A phone that delivers the game later takes this mark away, and undoing then spares the game.
    row.import_id = row.import_id or plan.import_id
    save_merged(StoredGame(row), update.merged, update.played_at)
    return before


def _is_overtaken(plan: Plan) -> bool:
    """By what bears on the plan. Play at the tables does not, unless the file is of that night."""
    names = player_names(plan.group_id)
    needed = {plan.names.ids[key] for key in plan.players} - plan.new_players.keys()
    new_names = {name_key(plan.names.by_id[id_]) for id_ in plan.new_players}
    games = select(GameRow.id, GameRow.night, GameRow.version).filter_by(group_id=plan.group_id)
    present = {game.id: game for game in db.session.execute(games)}
    before = {game.id for game in plan.here.games}
    nights = {arrival.night for arrival in plan.new}
    keys = {key for arrival in plan.new for key in arrival.found.keys}
    return (
        get_group(plan.group_id).timezone != plan.own_timezone
        or not names.keys() >= needed
        or not new_names.isdisjoint(map(name_key, names.values()))
        or not present.keys() >= before
        or any(present[update.game_id].version != update.version for update in plan.updates)
        or bool(taken_ids([arrival.id for arrival in plan.new if arrival.found.past]))
        or any(
            plan.adopted or present[id_].night in nights or own_key(id_) in keys
            for id_ in present.keys() - before
        )
    )
