"""Games that arrive under an id that their sender has chosen, with or without their rounds."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from lama_scorer.errors import NotFound
from lama_scorer.scoring import (
    Ending,
    Game,
    Outcome,
    Round,
    Seat,
    Status,
    check_starting_points,
    replay,
)
from lama_scorer.scoring.errors import NotSeated
from lama_scorer.storage.columns import new_id
from lama_scorer.storage.models import GameRow, Group
from lama_scorer.storage.values import Aliases, ChangeKind

from .clock import night_of, utc_instant
from .errors import AlikeGame, CopiesDiffer
from .game_lists import peek
from .games import Occasion, free_table, refuse_if_playing_elsewhere, remember_house_rules
from .identity import GAME_ID, find_game, own_key, remember_keys
from .merging import Copy, Keep, Merged, merge
from .new_games import NewGame, add_game
from .players import known_player, merged_ids, player_named, player_names
from .record import changes_since
from .rounds import WrittenHand, reopened_if_empty
from .stored_game import StoredGame, check_storable, load_game, rules_of_the_game
from .twins import Sitting, find_twin, games_of_night, match_players


@dataclass(frozen=True)
class WrittenSeat:
    name: str
    id: str | None = None  # A player's id outlasts a rename. Any other id stands for the name.
    starting_points: int = 0


@dataclass(frozen=True)
class WrittenRound:
    hands: Sequence[WrittenHand]  # They are in seat order.
    id: int = 0


@dataclass(frozen=True)
class Arrival(Occasion):
    players: Sequence[WrittenSeat]
    id: str | None = None
    rounds: Sequence[WrittenRound] = ()
    ending: Ending | None = None
    ending_id: int = 0
    played_at: datetime | None = None
    totals: Sequence[int] = ()  # These include the rounds that the sender is yet to send.
    table: int | None = None
    rematch_of: str | None = None
    rematch_id: str | None = None
    # These are the sender's answers to `alike_game` and `copies_differ`.
    differs_from: Collection[str] = ()
    same_as: str | None = None
    keep: Keep | None = None


def receive_game(group: Group, arrival: Arrival) -> tuple[StoredGame, bool]:
    """Stores the game, or merges it into the one that is here. Also says whether it was new."""
    game_id = arrival.id or new_id()
    if arrival.id and find_game(group.id, game_id):
        return _merge_into(group, load_game(group.id, game_id), arrival, game_id), False
    if not GAME_ID.fullmatch(game_id) or (arrival.id and peek(game_id)):
        raise NotFound
    if arrival.same_as:
        return _merge_into(group, load_game(group.id, arrival.same_as), arrival, game_id), False

    ids = _player_ids(group, arrival, _known_ids(group, arrival))
    new = _new_game(group, arrival, game_id, ids)
    with rules_of_the_game():
        for seat in new.game.seats:
            check_starting_points(seat.starting_points, new.game.rules)
    earlier, later = (
        _unless_deleted(group, id_) for id_ in (arrival.rematch_of, arrival.rematch_id)
    )
    # A game that lacks an id, or has neither a start nor rounds, begins now and can have no twin.
    if arrival.id and (arrival.started_at or arrival.rounds):
        _refuse_twin(group, arrival, new)
    elif earlier:
        # Another phone may just have started the same rematch.
        following = _unless_deleted(group, earlier.rematch_id)
        if following and _has_same_seats(StoredGame(following), new):
            return _merge_into(group, StoredGame(following), arrival, game_id), False
        refuse_if_playing_elsewhere(group, ids, earlier)
        new = replace(new, table_number=free_table(earlier))
    if earlier and not earlier.rematch_id:
        earlier.rematch_id = game_id
    rematch_id = later.id if later and later is not earlier and not later.rematch_of else None
    stored = add_game(group, replace(new, rematch_id=rematch_id))
    remember_house_rules(group, stored)
    return stored, True


def merge_game(stored: StoredGame, copy: Copy, keep: Keep | None = None) -> Merged:
    """Works out what `stored` would become. Nothing is written until `save_merged` is called."""
    here = replace(stored.copy, changes=changes_since(stored.row, 1))
    seated_as = {player: stored.current_id(player) for player in copy.game.players}
    return merge(here, copy.with_players(seated_as), keep)


def save_merged(stored: StoredGame, merged: Merged, played_at: datetime | None) -> StoredGame:
    if played_at and len(merged.game.rounds) > len(stored.game.rounds):
        stored.row.played_at = max(stored.row.played_at, played_at)
    game = reopened_if_empty(merged.game)
    return stored.save(ChangeKind.MERGED, game, merged.details, aliases=merged.aliases)


def _merge_into(group: Group, stored: StoredGame, arrival: Arrival, game_id: str) -> StoredGame:
    # Rules that the sender leaves out are this game's, not those that the group uses by now.
    rules = arrival.rules_over(stored.game.rules)
    arrival = replace(arrival, edition=rules.edition, house_rules=rules.house_rules)
    known = _known_ids(group, arrival)
    ids = _player_ids(group, arrival, _players_in(group, stored, arrival, known))
    new = _new_game(group, arrival, game_id, ids)
    seats = zip(known, ids, strict=True)
    taken_for = {
        named: player for named, player in seats if named and stored.current_id(named) != player
    }
    aliases = Aliases(players={**taken_for, **new.aliases.players})
    merged = merge_game(stored, Copy(game_id, new.game, new.details, (), aliases), arrival.keep)
    if merged.conflicts and not arrival.keep:
        raise CopiesDiffer(stored.id)
    if arrival.same_as and stored.game.result and not arrival.rounds and arrival.keep is Keep.THERE:
        merged = merged._replace(game=new.game)  # Its rounds are to follow, one by one.
    remember_keys(stored.row, own_key(game_id))
    stored.note_delivery()
    return save_merged(stored, merged, new.played_at)


def _has_same_seats(stored: StoredGame, new: NewGame) -> bool:
    return "seats" not in merge_game(stored, Copy(new.id, new.game, new.details)).conflicts


def _players_in(
    group: Group, stored: StoredGame, arrival: Arrival, known: Sequence[str | None]
) -> list[str | None]:
    """Returns each seat's player as `stored` knows them, or None for somebody new.

    An unknown name may be another spelling, or one that has been changed since. Another of the
    group's players is taken for one in `stored` only if a person has said that it is one game.
    """
    ids = [
        stored.current_id(known_id or seat.id or f"seat-{place}")
        for place, (seat, known_id) in enumerate(zip(arrival.players, known, strict=True))
    ]
    names = {player: seat.name for player, seat in zip(ids, arrival.players, strict=True)}
    outcome = _outcome(arrival, _new_game(group, arrival, stored.id, ids).game)
    matched = match_players(stored, outcome, names)
    players: list[str | None] = []
    for player, known_id in zip(ids, known, strict=True):
        if player in matched and (arrival.same_as or not known_id):
            players.append(matched[player])
        else:
            players.append(player if player in stored.names else known_id)
    return players


def _player_ids(group: Group, arrival: Arrival, known: Sequence[str | None]) -> list[str]:
    """Returns each seat's player id, and adds the players whom the group does not know."""
    seats = zip(arrival.players, known, strict=True)
    return [player or player_named(group.id, seat.name, "players").id for seat, player in seats]


def _known_ids(group: Group, arrival: Arrival) -> list[str | None]:
    """Returns each seat's player id, if the group has a player with that id or else that name."""
    by_id: dict[str, str] = {}
    if any(seat.id for seat in arrival.players):
        by_id = {player: player for player in player_names(group.id)} | merged_ids(group.id)
        if earlier := _unless_deleted(group, arrival.rematch_of):
            by_id = {**StoredGame(earlier).aliases.players, **by_id}

    def id_of(seat: WrittenSeat) -> str | None:
        if seat.id and seat.id in by_id:
            return by_id[seat.id]
        player = known_player(group.id, seat.name, "players")
        return player.id if player else None

    return list(map(id_of, arrival.players))


def _new_game(group: Group, arrival: Arrival, game_id: str, ids: Sequence[str]) -> NewGame:
    seated = list(zip(ids, arrival.players, strict=True))
    seats = tuple(Seat(player, seat.starting_points) for player, seat in seated)
    ending_id = arrival.ending_id if arrival.ending else 0
    new = arrival.new_game(group, Game(seats, ending=arrival.ending, ending_id=ending_id))
    game = new.game
    with rules_of_the_game(group.id):
        for written in arrival.rounds:
            if len(written.hands) > len(ids):
                raise NotSeated(player="?")
            hands = zip(ids, written.hands, strict=False)
            read = (replace(hand.read(game.rules), player=player) for player, hand in hands)
            game = game.then(Round(tuple(read), written.id))
    check_storable(group.id, game)
    return replace(
        new,
        id=game_id,
        game=reopened_if_empty(game),
        table_number=arrival.table,
        played_at=arrival.played_at and utc_instant(arrival.played_at, group.timezone),
        aliases=Aliases(players={s.id: player for player, s in seated if s.id and s.id != player}),
    )


def _outcome(arrival: Arrival, game: Game) -> Outcome:
    """Returns how the game stands for its sender, who may have rounds that are yet to be sent."""
    outcome = replay(game)
    if arrival.totals:
        totals = zip(outcome.standings, arrival.totals, strict=True)
        outcome = replace(outcome, standings=tuple(s._replace(total=total) for s, total in totals))
    return replace(outcome, status=Status.FINISHED) if arrival.played_at else outcome


def _refuse_twin(group: Group, arrival: Arrival, new: NewGame) -> None:
    outcome = _outcome(arrival, new.game)
    sitting = Sitting(outcome, new.details.start if arrival.started_at else None, new.played_at)
    that_night = games_of_night(group.id, night_of(new.details.start, group.timezone))
    named = {*arrival.differs_from, arrival.rematch_of, arrival.rematch_id}
    keys = {own_key(game_id) for game_id in named if game_id}
    others = {
        game.id
        for game in that_night
        if game.id in named or not keys.isdisjoint((game.row.source_key or "").split())
    }
    if twin := find_twin(sitting, that_night, others):
        raise AlikeGame(twin.id)


def _unless_deleted(group: Group, game_id: str | None) -> GameRow | None:
    row = find_game(group.id, game_id) if game_id else None
    return row if row and not row.deleted else None
