import subprocess
import sys

import pytest

from lama_scorer.scoring import (
    DICE,
    Ending,
    Game,
    Hand,
    Join,
    Leave,
    Result,
    Round,
    Rules,
    ScoringError,
    Seat,
    check_game,
    explain_outcome,
    replay,
)
from tests.support.server import ROOT

ABC = tuple(map(Seat, "ABC"))


def played(**points):
    return Round(tuple(Hand(player, points=value) for player, value in points.items()))


def outcome(*events, **options):
    game = Game(ABC, events=events, **options)
    check_game(game)
    return replay(game)


def test_39_goes_on_and_exactly_40_ends_the_game():
    assert outcome(played(A=31, B=1, C=2), played(A=8, B=1, C=2)).status == "active"
    assert outcome(played(A=31, B=1, C=2), played(A=9, B=1, C=2)).winners == ["B"]


def test_equal_lowest_totals_share_the_win_and_places_run_1_1_3():
    result = outcome(played(A=10, B=3, C=3), rules=Rules(finish_at=10))
    assert result.winners == ["B", "C"]
    assert [standing.rank for standing in result.standings] == [3, 1, 1]
    assert explain_outcome(result, Rules(finish_at=10)).startswith("A total reached 10")


def test_the_next_starter_is_known_only_if_somebody_went_out_and_stays():
    assert outcome(played(A=1, B=0, C=2)).next_starter == "B"
    assert outcome(played(A=1, B=3, C=2)).next_starter is None
    assert outcome(played(A=1, B=0, C=2), Leave("B")).next_starter is None
    assert outcome(played(A=1, B=0, C=2), rules=Rules(DICE)).next_starter is None


def test_nothing_after_the_finish_counts_not_even_a_change_of_seats():
    later = (Leave("B"), Join("D", 0), played(A=1, C=0, D=1))
    result = outcome(played(A=10, B=1, C=2), *later, rules=Rules(finish_at=10))
    assert result.winners == ["B"]
    assert [scored.counted for scored in result.rounds] == [True, False]
    assert [(s.total, s.presence) for s in result.standings[2:]] == [(2, "seated"), (0, "too_late")]


def test_an_abandoned_game_has_no_winner():
    assert outcome(played(A=1, B=2, C=3), ending=Ending.ABANDONED).winners == []


def test_a_result_is_decided_by_its_totals_where_all_are_known():
    assert outcome(result=Result({"A": 46, "B": 30, "C": 11}, ("A",))).winners == ["C"]
    assert outcome(result=Result({"A": 5}, ("B",))).winners == ["B"]
    with pytest.raises(ScoringError):
        outcome(result=Result({"A": 5}))


def test_importing_scoring_loads_only_the_standard_library():
    script = (
        "import sys; before = set(sys.modules); import lama_scorer.scoring;"
        "loaded = {name.split('.')[0] for name in set(sys.modules) - before};"
        "print(loaded - sys.stdlib_module_names)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True)
    assert loaded.strip() == "{'lama_scorer'}"
