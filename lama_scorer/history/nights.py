"""Nights: a group's games of one evening, and what it has written about them."""

import datetime as dt
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import select

from lama_scorer.errors import NotFound
from lama_scorer.i18n import N_
from lama_scorer.scorebook.game_lists import GameFilter
from lama_scorer.scorebook.paging import Page, PageQuery, page_by_position, page_of, read_cursor
from lama_scorer.scorebook.stored_game import StoredGame
from lama_scorer.scorebook.text import clean_note, clean_place, name_key
from lama_scorer.storage.database import db
from lama_scorer.storage.models import GameRow, Night
from lama_scorer.unset import UNSET, Unset

from .period import Period
from .results import GameResult, by_night, read_results
from .standings import StandingsRow, champions, standings

_TEXTS = ("title", "place", "note")


class NightNotFound(NotFound):
    template = N_("This group played no game on that night.")


@dataclass(frozen=True)
class GameNight:
    date: dt.date
    title: str | None
    place: str | None
    note: str | None
    other_notes: list[str]  # These came with games that were moved here from other nights.
    locations: list[str]
    game_ids: list[str]
    results: list[GameResult]
    standings: list[StandingsRow]

    @property
    def where(self) -> str:
        return self.place or ", ".join(self.locations)

    @property
    def game_count(self) -> int:
        return len(self.game_ids)

    @property
    def finished_count(self) -> int:
        return len(self.results)

    @property
    def champions(self) -> list[StandingsRow]:
        return champions(self.standings)

    @property
    def champion_ids(self) -> list[str]:
        return [row.player.id for row in self.champions]


@dataclass(frozen=True)
class NightSearch:
    player_id: str | None = None
    q: str = ""


@dataclass(frozen=True)
class NightNotes:
    """What is left out stays as it is, and an empty text is removed."""

    title: str | Unset | None = UNSET
    place: str | Unset | None = UNSET
    note: str | Unset | None = UNSET


def read_date(written: str) -> dt.date:
    """Reads a night's date from an address, in the one spelling that our links use."""
    try:
        night = dt.date.fromisoformat(written)
    except ValueError:
        raise NightNotFound from None
    if night.isoformat() != written:
        raise NightNotFound
    return night


def list_nights(
    group_id: str, period: Period, search: NightSearch, page: PageQuery
) -> Page[GameNight]:
    """Lists the nights that have a fitting game and contain the words, each with all its games."""
    wanted = period.games(search.player_id)
    query = select(GameRow.night).where(*wanted.conditions(group_id)).group_by(GameRow.night)
    if page.cursor:
        query = query.where(GameRow.night < read_cursor(page.cursor, dt.date.fromisoformat)[0])
    query = query.order_by(GameRow.night.desc())
    if words := name_key(search.q).split():
        holding = _nights_holding(group_id, words)
        found = [night for night in db.session.scalars(query) if night in holding]
    else:
        found = list(db.session.scalars(query.limit(page.limit + 1)))
    dates = page_of(found, page.limit, lambda night: [night.isoformat()])
    return Page(_read_nights(group_id, dates.items), dates.next)


def get_night(group_id: str, date: dt.date) -> GameNight:
    found = _read_nights(group_id, [date])
    if not found:
        raise NightNotFound
    return found[0]


def games_of(night: GameNight, page: PageQuery) -> Page[StoredGame]:
    """Returns a page of the night's games, in the order of play."""
    ids = page_by_position(night.game_ids, page)
    return Page(load_games(ids.items), ids.next)


def load_games(game_ids: Sequence[str]) -> list[StoredGame]:
    rows = db.session.scalars(select(GameRow).where(GameRow.id.in_(game_ids)))
    return [StoredGame(row) for row in sorted(rows, key=lambda row: (row.started_at, row.id))]


def latest_night(group_id: str, until: dt.date | None = None) -> dt.date | None:
    nights = select(GameRow.night).where(*GameFilter(until=until).conditions(group_id))
    return db.session.scalar(nights.order_by(GameRow.night.desc()).limit(1))


def years_played(group_id: str) -> list[int]:
    """Returns the years that have a game, newest first."""
    years: list[int] = []
    until = None
    while night := latest_night(group_id, until):
        years.append(night.year)
        until = dt.date(night.year - 1, 12, 31)
    return years


def describe_night(group_id: str, date: dt.date, notes: NightNotes) -> None:
    """Each text replaces the one that the night shows."""
    rows = _notes_by_night(group_id, [date])[date] or [Night(group_id=group_id, date=date)]
    if notes.title is not UNSET:
        _row_shown(rows, "title").title = clean_place(notes.title, "title")
    if notes.place is not UNSET:
        _row_shown(rows, "place").place = clean_place(notes.place, "place")
    if notes.note is not UNSET:
        _row_shown(rows, "note").note = clean_note(notes.note)
    db.session.add_all(rows)
    db.session.flush()


def _notes_by_night(group_id: str, dates: Sequence[dt.date]) -> dict[dt.date, list[Night]]:
    """A night's own row comes before those that came with games from other nights."""
    rows = db.session.scalars(
        select(Night).filter_by(group_id=group_id).where(Night.date.in_(dates))
    )
    notes = defaultdict(list)
    for row in sorted(rows, key=lambda row: (row.written_for not in (None, row.date), row.id)):
        notes[row.date].append(row)
    return notes


def _row_shown(rows: Sequence[Night], text: str) -> Night:
    """Returns the row whose title, place or note is shown, which is the first that has one."""
    return next((row for row in rows if getattr(row, text)), rows[0])


def _nights_holding(group_id: str, words: Sequence[str]) -> set[dt.date]:
    """Searches in Python, because SQLite can ignore the case of ASCII letters only."""
    notes = select(Night.date, Night.title, Night.place, Night.note).filter_by(group_id=group_id)
    locations = select(GameRow.night, GameRow.location).distinct()
    locations = locations.where(*GameFilter().conditions(group_id), GameRow.location.is_not(None))
    texts: dict[dt.date, str] = defaultdict(str)
    for date, *written in [*db.session.execute(notes), *db.session.execute(locations)]:
        texts[date] += " " + name_key(" ".join(filter(None, written)))
    return {date for date, text in texts.items() if all(word in text for word in words)}


def _read_nights(group_id: str, dates: Sequence[dt.date]) -> list[GameNight]:
    notes = _notes_by_night(group_id, dates)
    results = by_night(read_results(group_id, GameRow.night.in_(dates)))
    locations: dict[dt.date, dict[str, str | None]] = defaultdict(dict)
    for date, game_id, location in db.session.execute(
        select(GameRow.night, GameRow.id, GameRow.location)
        .where(*GameFilter().conditions(group_id), GameRow.night.in_(dates))
        .order_by(GameRow.night.desc(), GameRow.started_at, GameRow.id)
    ):
        locations[date][game_id] = location

    def night(date: dt.date) -> GameNight:
        rows, finished = notes[date] or [Night()], results.get(date, [])
        shown = {name: getattr(_row_shown(rows, name), name) for name in _TEXTS}
        written = dict.fromkeys(getattr(row, name) for row in rows for name in _TEXTS)
        return GameNight(
            date,
            **shown,
            other_notes=[text for text in written if text and text not in shown.values()],
            locations=list(dict.fromkeys(filter(None, locations[date].values()))),
            game_ids=list(locations[date]),
            results=finished,
            standings=standings(finished),
        )

    return [night(date) for date in locations]
