"""Drawing the tables of a club night, so that people meet somebody new.

A draw starts at random. It then swaps two players for as long as that makes fewer people share a
table again that night, and last tries some seat orders for the fewest repeated neighbours.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations, count
from math import ceil
from random import Random

from lama_scorer.errors import Invalid
from lama_scorer.i18n import N_
from lama_scorer.scorebook.text import clean_name, name_key
from lama_scorer.scoring import MIN_PLAYERS

MAX_DRAWN = 120
_SEATINGS_TRIED = 30

Pairs = Counter[tuple[str, str]]


class DrawnTwice(Invalid):
    code, field = "drawn_twice", "players"
    template = N_("%(name)s is on the list twice.")


class TooFewToDraw(Invalid):
    code, field = "too_few_players", "players"
    template = N_("A table needs at least %(least)s players.")


class TableTooLarge(Invalid):
    code, field = "table_too_large", "table_size"
    template = N_("This edition is for at most %(most)s players at a table.")


@dataclass(frozen=True)
class DrawnTable:
    table: int
    players: list[str]


def table_sizes(players: int, most_at_a_table: int) -> list[int]:
    """Makes as few and as even tables as possible, so that 14 players sit 5, 5 and 4.

    Nobody sits alone, so an odd number at tables of two makes one table of three.
    """
    tables = min(ceil(players / most_at_a_table), players // MIN_PLAYERS)
    return [players // tables + (table < players % tables) for table in range(tables)]


def draw_tables(
    names: Iterable[str],
    most_at_a_table: int,
    earlier: Sequence[Sequence[str]],
    taken: Collection[int],
    rng: Random,
) -> list[DrawnTable]:
    """Draws the tables, and gives none of them a number that is `taken`.

    `earlier` holds the night's games so far, each as names in seat order.
    """
    by_key = _checked(names)
    seatings = [[name_key(name) for name in seating] for seating in earlier]
    met = _pairs(pair for seating in seatings for pair in combinations(seating, 2))
    sat_beside = _pairs(pair for seating in seatings for pair in _neighbours(seating))
    waiting = rng.sample(list(by_key), len(by_key))
    tables = [
        [waiting.pop() for _seat in range(size)]
        for size in table_sizes(len(by_key), most_at_a_table)
    ]
    while _swap_for_new_company(tables, met):
        pass
    numbers = (number for number in count(1) if number not in taken)
    return [
        DrawnTable(next(numbers), [by_key[key] for key in _seated(table, sat_beside, rng)])
        for table in tables
    ]


def _checked(names: Iterable[str]) -> dict[str, str]:
    by_key: dict[str, str] = {}
    for name in (clean_name(written, "players") for written in names):
        if name_key(name) in by_key:
            raise DrawnTwice(name=name)
        by_key[name_key(name)] = name
    if len(by_key) < MIN_PLAYERS:
        raise TooFewToDraw(least=MIN_PLAYERS)
    return by_key


def _pairs(pairs: Iterable[tuple[str, str]]) -> Pairs:
    return Counter(both for one, other in pairs for both in ((one, other), (other, one)))


def _neighbours(seating: Sequence[str]) -> Iterable[tuple[str, str]]:
    return ((seating[seat - 1], player) for seat, player in enumerate(seating))


def _swap_for_new_company(tables: list[list[str]], met: Pairs) -> bool:
    """Swaps players between tables wherever that means fewer repeats. Returns whether any moved."""

    def repeats(player: str, table: list[str], instead_of: str) -> int:
        return sum(met[player, other] for other in table if other != instead_of)

    has_swapped = False
    for here, there in combinations(tables, 2):
        for seat, other_seat in ((a, b) for a in range(len(here)) for b in range(len(there))):
            one, other = here[seat], there[other_seat]
            staying = repeats(one, here, one) + repeats(other, there, other)
            if repeats(other, here, one) + repeats(one, there, other) < staying:
                here[seat], there[other_seat], has_swapped = other, one, True
    return has_swapped


def _seated(table: list[str], sat_beside: Pairs, rng: Random) -> list[str]:
    seatings = (rng.sample(table, len(table)) for _ in range(_SEATINGS_TRIED))
    return min(seatings, key=lambda seating: sum(sat_beside[p] for p in _neighbours(seating)))
