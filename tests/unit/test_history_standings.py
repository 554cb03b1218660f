"""Periods, standings, records and their words, from results alone."""

from datetime import date

import pytest

from lama_scorer.history.period import Period
from lama_scorer.history.records import best_moments, records
from lama_scorer.history.results import GameResult, Member, SeatResult
from lama_scorer.history.standings import Sort, period_standings, race_for_wins, ranked, standings
from lama_scorer.history.wording import what_decided
from lama_scorer.scoring import ranks

PEOPLE = {name: Member(name, name, guest=name == "Guest") for name in [*"ABCD", "Guest"]}


def game(day=1, rounds=0, **totals):
    """A total may come with more of the seat's figures: `A=(7, {"outs": 2})`."""
    given = {name: one if isinstance(one, tuple) else (one, {}) for name, one in totals.items()}
    places = ranks({name: total for name, (total, _) in given.items()})
    seats = [SeatResult(PEOPLE[n], places[n], total, **more) for n, (total, more) in given.items()]
    return GameResult(f"game {day}", date(2026, 3, day), "classic", rounds, seats)


def places(table):
    return [(line.place, line.name, line.decided_by) for line in table]


@pytest.mark.parametrize(("today", "friday"), [(5, (2, 27)), (6, (3, 6)), (8, (3, 6)), (9, (3, 6))])
def test_a_weekend_runs_from_the_latest_friday_to_its_sunday(today, friday):
    weekend = Period.weekend(date(2026, 3, today))
    assert (weekend.since, (weekend.until - weekend.since).days) == (date(2026, *friday), 2)
    assert weekend.is_over(date(2026, 3, today)) == (today in (5, 9))


def test_a_year_narrows_the_dates_and_is_known_by_them():
    assert Period(date(2026, 1, 1), date(2026, 12, 31), "dice").year == 2026
    spring_on = Period(since=date(2026, 3, 1)).in_year(2026)
    assert spring_on == Period(date(2026, 3, 1), date(2026, 12, 31))
    assert spring_on.year is Period().year is None


def test_each_sort_has_its_own_tie_break_and_says_when_it_decided():
    table = standings([game(A=5, B=10, C=6, D=40), game(A=25, B=4, C=8, D=40)])
    assert places(table) == [
        (1, "B", "average"),
        (2, "A", "average"),
        (3, "C", "average"),
        (4, "D", "average"),
    ]
    assert places(ranked(table, Sort.AVERAGE)) == [
        (1, "B", "wins"),
        (2, "C", "wins"),
        (3, "A", None),
        (4, "D", None),
    ]
    assert places(ranked(table, Sort.RATING)) == [(1, name, None) for name in "ABCD"]


def test_those_whom_nothing_parts_share_a_place():
    table = standings([game(A=5, B=5, C=40)])
    assert places(table) == [(1, "A", None), (1, "B", None), (3, "C", None)]
    assert what_decided(table) == "Level on wins, and no average parts them."
    assert what_decided(standings([game(A=5, B=40)])) is what_decided([]) is None


def test_close_averages_are_told_with_enough_decimals():
    games = [game(A=10, B=10)] * 28 + [game(A=10, B=12), game(A=11, B=10)]
    told = what_decided(standings([*games, *[game(A=10, B=10)] * 70]))
    assert told == "Level on wins with B. The lower average decided: 10.01 against 10.02."


def test_a_tie_on_wins_names_everybody_in_it():
    games = [game(A=1, B=5, C=9, D=40), game(A=3, B=1, C=9, D=40), game(A=2, B=6, C=0, D=40)]
    told = what_decided(standings(games))
    assert told == "Level on wins with B and C. The lower average decided: 2.0 against 4.0 and 6.0."


def test_a_night_is_won_by_its_champions_and_one_that_a_guest_won_by_nobody_else():
    games = [game(1, A=1, B=40), game(1, A=40, B=9), game(2, A=3, B=3), game(3, Guest=1, B=40)]
    won = {line.name: line.nights_won for line in period_standings(games)}
    assert won == {"A": 2, "B": 1, "Guest": 1}


def test_the_race_starts_at_none_and_ends_at_all_wins_however_long_it_is():
    assert race_for_wins([game(A=1, B=40), game(A=2, B=2)]) == {"A": [0, 1, 2], "B": [0, 0, 1]}
    race = race_for_wins([game(A=1, B=40)] * 500)["A"]
    assert (race[0], race[-1], len(race)) == (0, 500, 24)


def test_a_guest_holds_no_record_not_even_a_share_of_one():
    games = [game(1, 9, Guest=(0, {"worst_hand": 30}), A=(40, {"worst_hand": 12}))]
    holders = {record.kind: (record.value, record.players) for record in records(games)}
    assert holders == {"worst_hand": (12, [PEOPLE["A"]]), "longest_game": (9, [PEOPLE["A"]])}


def test_a_best_moment_is_what_a_player_did_better_than_others():
    games = [
        game(1, A=(20, {"worst_gap": 3}), B=30, C=(35, {"outs": 2}), D=41, Guest=50),
        game(2, A=21, B=30, C=45, D=33),
        game(3, A=40, B=(25, {"worst_gap": 18}), C=30, D=35),
    ]
    moments = {m.players[0].name: (m.kind, m.value, m.night.day) for m in best_moments(games)}
    assert moments == {
        "A": ("wins_in_a_row", 2, 2),
        "B": ("biggest_comeback", 18, 3),
        "C": ("most_outs", 2, 1),
        "D": ("best_place", 3, 2),
    }
