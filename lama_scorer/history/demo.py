"""Filling a group with made-up game nights, for a first look and for benchmarks."""

from collections.abc import Callable, Iterator, Mapping
from datetime import date, datetime, time, timedelta
from functools import cache
from itertools import islice
from random import Random
from zoneinfo import ZoneInfo

from lama_scorer.scorebook.clock import tonight
from lama_scorer.scorebook.new_games import GameRows, NewGame, insert_games
from lama_scorer.scorebook.players import COLOURS, player_named
from lama_scorer.scoring import (
    CLASSIC,
    DICE,
    PARTY,
    Card,
    Edition,
    Game,
    Hand,
    Round,
    Rules,
    Seat,
    score_hand,
)
from lama_scorer.storage.database import write_transaction
from lama_scorer.storage.models import Group
from lama_scorer.storage.values import Details

from .nights import NightNotes, describe_night

A_YEAR_OF_GAMES = 156
MOST_GAMES = 50_000  # With one night a day, more games would reach back before 1970.
_BATCH = 250

_SKILLS = {"Ingrid": 0.8, "Jonas": 0.6, "Oma Lotte": 0.7, "Sindre": 0.3, "Mia": 0.45, "Theo": 0.2}
_GUEST, _GUEST_SKILL = "Cousin Bo", 0.4
_PLACES = ("Kitchen table", "Kitchen table", "Kitchen table", "The cabin", "At Oma’s")
_OCCASIONS = (
    ("Taco night", "Salsa on the draw pile again."),
    ("Rainy evening", None),
    ("The big rematch", "Whoever came last did the dishes."),
    ("Waffles and llamas", "“Just one more game,” said everybody."),
)
_HAS_OCCASION = 0.25
_SOMEBODY_GOES_OUT = 0.65
_TRIPLE = 0.06
_HAND_SIZES = (1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 5, 6)


def fill_group(
    group: Group,
    games: int = A_YEAR_OF_GAMES,
    seed: int = 1,
    on_progress: Callable[[int], None] = lambda _added: None,
) -> None:
    """Adds finished games up to last night.

    Call it outside a transaction. It commits in batches, so that a running server never waits long.
    """
    rng = Random(seed)
    nights = _calendar(rng, games, tonight(group.timezone) - timedelta(days=1))
    with write_transaction(group.id):
        regulars = [player_named(group.id, name) for name in _SKILLS]
        for player, colour in zip(regulars, COLOURS, strict=False):
            player.colour = colour
        skills = dict(zip((player.id for player in regulars), _SKILLS.values(), strict=True))
        guest = player_named(group.id, _GUEST)
        guest.guest = True
        _write_notes(rng, group, list(nights))
    guests = {rng.choice(list(nights)): {guest.id: _GUEST_SKILL}}
    tables = {night: _table(rng, skills) | guests.get(night, {}) for night in nights}
    rows = (
        game
        for night, count in nights.items()
        for game in _evening(rng, group, tables[night], night, count)
    )
    while batch := list(islice(rows, _BATCH)):
        with write_transaction(group.id):
            insert_games(batch)
        on_progress(len(batch))


def _calendar(rng: Random, games: int, last: date) -> dict[date, int]:
    """Returns the number of games on each night, spread over a year or as long as they need."""
    counts: list[int] = []
    while games > 0:
        counts.append(min(games, rng.randint(2, 4)))
        games -= counts[-1]
    days_apart = max(1, 364 / max(1, len(counts)))
    nights = (last - timedelta(days=int(back * days_apart)) for back in range(len(counts)))
    return dict(sorted(zip(nights, counts, strict=True)))


def _write_notes(rng: Random, group: Group, nights: list[date]) -> None:
    for night in nights:
        if rng.random() < _HAS_OCCASION:
            title, note = rng.choice(_OCCASIONS)
            describe_night(group.id, night, NightNotes(title=title, note=note))


def _table(rng: Random, skills: dict[str, float]) -> dict[str, float]:
    return dict(rng.sample(list(skills.items()), rng.choice((3, 3, 4, 4, 4, 5, 5))))


def _evening(
    rng: Random, group: Group, table: dict[str, float], night: date, count: int
) -> Iterator[GameRows]:
    started_at = datetime.combine(night, time(18, rng.randrange(60)), ZoneInfo(group.timezone))
    place = rng.choice(_PLACES)
    for _ in range(count):
        (edition,) = rng.choices((CLASSIC, PARTY, DICE), (7, 2, 1))
        game = made_up_game(rng, table, Rules(edition))
        ended_at = started_at + timedelta(minutes=4 * len(game.events))
        new = NewGame(game, Details(started_at, place), played_at=ended_at)
        yield GameRows(group.id, group.timezone, new)
        started_at = ended_at + timedelta(minutes=5)


def made_up_game(rng: Random, skills: Mapping[str, float], rules: Rules) -> Game:
    """Plays a game to its finish. `skills` gives each player a number from 0 to 1."""
    totals = dict.fromkeys(skills, 0)
    rounds: list[Round] = []
    while not rules.ends_game(max(totals.values())):
        hands = _hands(rng, skills, rules.edition)
        totals = {hand.player: score_hand(hand, totals[hand.player], rules).total for hand in hands}
        rounds.append(Round(hands))
    return Game(tuple(map(Seat, skills)), rules, tuple(rounds))


def _hands(rng: Random, skills: Mapping[str, float], edition: Edition) -> tuple[Hand, ...]:
    sizes = {player: _hand_size(rng, skill) for player, skill in skills.items()}
    if rng.random() < _SOMEBODY_GOES_OUT:
        (goes_out,) = rng.choices(list(skills), [1 + skill for skill in skills.values()])
        sizes[goes_out] = 0
    dealt = iter(rng.sample(_deck(edition), sum(sizes.values())))
    return tuple(
        Hand(
            player,
            tuple(sorted(next(dealt) for _ in range(size))),
            triples=int(edition.has_triples and rng.random() < _TRIPLE),
        )
        for player, size in sizes.items()
    )


def _hand_size(rng: Random, skill: float) -> int:
    size = rng.choice(_HAND_SIZES)
    return min(size, rng.choice(_HAND_SIZES)) if rng.random() < skill else size


@cache
def _deck(edition: Edition) -> list[Card]:
    return [card for card in edition.cards for _ in range(edition.copies(card))]
