"""Whole games whose totals come from an independent engine; the data file has the credit."""

import json
from pathlib import Path

import pytest

from tests.support.client import totals

GAMES = json.loads((Path(__file__).parents[1] / "data/games.json").read_text())["games"]


@pytest.mark.parametrize("reference", GAMES)
def test_totals_and_winners_agree_with_an_independent_engine(family, reference):
    game = family.start("ABCD")
    for played in reference["rounds"]:
        assert game["status"] == "active"
        game = family.add_round(game, *({"cards": cards} for cards in played["hands"]))
        assert totals(game) == played["totals"]
    assert game["status"] == "finished"
    assert game["winners"] == [game["players"][seat]["id"] for seat in reference["winners"]]
