from itertools import combinations
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lama_scorer.errors import Invalid
from lama_scorer.history.draw import MAX_DRAWN, draw_tables, table_sizes


def club(size):
    return [f"P{number}" for number in range(size)]


def draw(names, earlier=(), taken=(), most=6, seed=1):
    return draw_tables(names, most, earlier, taken, Random(seed))


def pairs(seatings):
    return {frozenset(pair) for seating in seatings for pair in combinations(seating, 2)}


def neighbours(seating):
    return {frozenset((seating[seat - 1], name)) for seat, name in enumerate(seating)}


def test_fourteen_make_five_five_and_four():
    assert table_sizes(14, 6) == [5, 5, 4]
    assert (table_sizes(6, 6), table_sizes(7, 6), table_sizes(14, 8)) == ([6], [4, 3], [7, 7])


@given(st.integers(2, MAX_DRAWN), st.sampled_from([6, 8]))
def test_tables_are_as_few_and_as_even_as_can_be(players, most):
    sizes = table_sizes(players, most)
    assert sum(sizes) == players > (len(sizes) - 1) * most
    assert 2 <= min(sizes) <= max(sizes) <= min(most, min(sizes) + 1)


@pytest.mark.parametrize("seed", range(5))
def test_a_second_draw_seats_everybody_once_with_the_fewest_repeats_there_can_be(seed):
    first = [table.players for table in draw(club(14), seed=seed)]
    second = [table.players for table in draw(club(14), first, seed=seed)]
    assert sorted(name for table in second for name in table) == sorted(club(14))
    # Spread over three tables, five must leave two pairs together, and four one.
    assert len(pairs(first) & pairs(second)) == 2 + 2 + 1
    beside = [
        {pair for table in tables for pair in neighbours(table)} for tables in (first, second)
    ]
    assert not beside[0] & beside[1]


def test_a_table_that_still_plays_keeps_its_number():
    assert [table.table for table in draw(club(14), taken={2})] == [1, 3, 4]


@pytest.mark.parametrize(
    ("names", "code"),
    [
        (["Åse"], "too_few_players"),
        (["Åse", "Bo", " åse "], "drawn_twice"),
        (["A", " "], "empty_name"),
    ],
)
def test_a_list_that_cannot_be_seated_is_refused(names, code):
    with pytest.raises(Invalid) as refusal:
        draw(names)
    assert refusal.value.code == code
