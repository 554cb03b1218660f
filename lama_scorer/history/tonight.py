"""The latest night as it goes on: its tally, and the games that are on its tables."""

import datetime as dt
import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from sqlalchemy import func, select

from lama_scorer.scorebook.clock import tonight
from lama_scorer.scorebook.game_lists import GameFilter, current_game_id
from lama_scorer.scorebook.stored_game import StoredGame, load_game
from lama_scorer.scoring import Edition, Status
from lama_scorer.storage.columns import now
from lama_scorer.storage.database import db
from lama_scorer.storage.models import GameRow, Group

from .draw import DrawnTable, TableTooLarge, draw_tables
from .nights import get_night, latest_night, load_games
from .results import read_results
from .standings import StandingsRow, standings

MAX_GAMES_LISTED = 100


@dataclass(frozen=True)
class TonightSoFar:
    night: dt.date
    game_number: int  # This counts the games that are finished or running.
    standings: list[StandingsRow]


@dataclass(frozen=True)
class Tonight:
    date: dt.date | None = None
    title: str | None = None
    games: Sequence[StoredGame] = ()
    finished_count: int = 0
    standings: Sequence[StandingsRow] = ()
    current_game: StoredGame | None = None

    @property
    def tables(self) -> list[StoredGame]:
        return on_the_tables(self.games)

    @property
    def live(self) -> list[StoredGame]:
        return [game for game in self.tables if game.status == Status.ACTIVE]

    @property
    def next_tables(self) -> dict[str, StoredGame]:
        """Maps each player's id to the running game at which they sat down last."""
        oldest_first = sorted(self.live, key=_start_order)
        return {player: game for game in oldest_first for player in game.outcome.seated}


def tally(group: Group) -> TonightSoFar | None:
    """Returns tonight's standings, or None until a game has been finished tonight."""
    night = tonight(group.timezone)
    finished = read_results(group.id, GameRow.night == night)
    if not finished:
        return None
    running = GameFilter(status=Status.ACTIVE, since=night, until=night).conditions(group.id)
    begun = len(finished) + (db.session.scalar(select(func.count()).where(*running)) or 0)
    return TonightSoFar(night, begun, standings(finished))


def read_tonight(group: Group) -> Tonight:
    """Reads the latest night that has a game, leaving out nights in the future."""
    date, current_id = latest_night(group.id, tonight(group.timezone)), current_game_id(group.id)
    if date is None:
        return Tonight()
    night = get_night(group.id, date)
    games = load_games(night.game_ids[-MAX_GAMES_LISTED:])
    current = load_game(group.id, current_id) if current_id else None
    return Tonight(date, night.title, games, night.finished_count, night.standings, current)


def tonight_etag(group: Group) -> str:
    """Returns a tag that changes whenever `read_tonight` would, without loading any game."""
    date, current_id = latest_night(group.id, tonight(group.timezone)), current_game_id(group.id)
    revisions = select(GameRow.id, GameRow.version, GameRow.update_count)
    of_the_night = revisions.where(*GameFilter().conditions(group.id), GameRow.night == date)
    state = (
        group.history_stamp,
        date,
        sorted(map(tuple, db.session.execute(of_the_night))),
        db.session.execute(revisions.filter_by(id=current_id)).all(),
    )
    return hashlib.sha256(repr(state).encode()).hexdigest()[:20]


def this_evening(group: Group) -> Tonight:
    """Works like `read_tonight`, but is empty if the latest night is already over."""
    latest = read_tonight(group)
    return latest if latest.date == tonight(group.timezone) else Tonight()


def draw_next_tables(
    group: Group, names: Sequence[str], edition: Edition, table_size: int | None, rng: Random
) -> list[DrawnTable]:
    """Draws new tables, numbered around those that are still playing."""
    if table_size and table_size > edition.max_players:
        raise TableTooLarge(most=edition.max_players)
    evening = this_evening(group)
    played = (game for game in evening.games if game.status != Status.ABANDONED)
    earlier = [[game.names[player] for player in game.game.players] for game in played]
    taken = {game.row.table_number for game in evening.live if game.row.table_number}
    return draw_tables(names, table_size or edition.max_players, earlier, taken, rng)


def on_the_tables(games: Sequence[StoredGame]) -> list[StoredGame]:
    """Returns the running games and those that have ended meanwhile, by table number."""
    played = [game for game in games if game.status != Status.ABANDONED and not game.game.result]
    remaining = [game for game in played if not _has_left_its_table(game, played)]
    running = [game for game in remaining if game.status == Status.ACTIVE]
    current = running or sorted(remaining, key=lambda game: game.row.played_at)[-1:]
    began = min((game.started_at for game in current), default=now())
    shown = [game for game in remaining if game in current or game.row.played_at >= began]
    return sorted(shown, key=lambda game: (game.row.table_number or 0, _start_order(game)))


def _has_left_its_table(game: StoredGame, games: Sequence[StoredGame]) -> bool:
    """Tells whether half of its players have moved on, or it has ended and its table is taken.

    This way a family that forgot to end a game is still shown as one table.
    """
    later = [other for other in games if _follows(other, game)]
    number = game.row.table_number
    is_taken = number and any(other.row.table_number == number for other in later)
    gone = {player for other in later for player in other.outcome.seated} & {*game.outcome.seated}
    has_ended = game.status != Status.ACTIVE
    return bool(has_ended and is_taken) or 2 * len(gone) >= len(game.outcome.seated)


def _follows(other: StoredGame, game: StoredGame) -> bool:
    """Tells whether `other` came after `game`.

    A running game is never followed by one that started earlier, even if a round has just been
    entered there.
    """
    started_later = _start_order(other) > _start_order(game)
    played_later = other.row.played_at >= game.row.played_at
    if game.status == Status.ACTIVE:
        return started_later and played_later
    return started_later or (played_later and other.status == Status.ACTIVE)


def _start_order(game: StoredGame) -> tuple[dt.datetime, str]:
    return game.started_at, game.id
