"""However a game came about, it equals the game that its final rounds give when entered afresh."""

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    precondition,
    rule,
    run_state_machine_as_test,
)

from tests.support.client import answered, player_id

pytestmark = [pytest.mark.slow, pytest.mark.postgres_too]
NAMES = "ABCDE"
NUMBERS = st.integers(0, 50)
# Index 0 goes out. At most one player gets it, as the indexes of a round are distinct.
HANDS = [[], ["1"], ["4", "5"], ["lama"], ["3", "3", "6", "lama"], ["2"], ["5", "6", "lama"]]
DEALS = st.permutations(range(len(HANDS)))


def written(game, cards_by_name):
    return [{"player_id": player_id(game, name), "cards": c} for name, c in cards_by_name.items()]


def comparable(game):
    """The counted part of a game: entering afresh stops at the finish."""
    players = [player for player in game["players"] if player["presence"] != "too_late"]
    rounds = [scored["hands"] for scored in game["rounds"] if scored["counted"]]
    return game["status"], game["winners"], players, rounds


class Table(RuleBasedStateMachine):
    """`timeline` is the test's own account of what stands, kept without the scorebook's help."""

    def __init__(self, family):
        super().__init__()
        self.family, self.timeline, self.before_last = family, [], None

    @initialize(edition=st.sampled_from(["classic", "party", "dice"]))
    def start(self, edition):
        self.game = self.family.start("ABC", edition=edition)

    def attempt(self, method, path, body, timeline, may_be_refused=False):
        response = self.family.player.call(method, f"/games/{self.game['id']}{path}", body)
        if response.status_code >= 400:
            assert may_be_refused, response.json
            assert response.status_code in (409, 422)
            assert self.family.read(self.game) == self.game
        elif response.json["version"] > self.game["version"]:
            self.before_last, self.timeline, self.game = self.timeline, timeline, response.json

    def round_at(self, pick):
        places = [place for place, event in enumerate(self.timeline) if event[0] == "round"]
        return (pick % len(places) + 1, places[pick % len(places)]) if places else (None, None)

    @rule(deal=DEALS)
    def enter(self, deal):
        seated = [p["name"] for p in self.game["players"] if p["presence"] == "seated"]
        cards = {name: HANDS[index] for name, index in zip(seated, deal, strict=False)}
        body = {"number": len(self.game["rounds"]) + 1, "hands": written(self.game, cards)}
        is_over = self.game["status"] != "active"
        self.attempt("POST", "/rounds", body, [*self.timeline, ("round", cards)], is_over)

    @rule(pick=NUMBERS, deal=DEALS)
    def correct(self, pick, deal):
        number, place = self.round_at(pick)
        if number:
            cards = dict(zip(self.timeline[place][1], (HANDS[i] for i in deal), strict=False))
            timeline = [*self.timeline[:place], ("round", cards), *self.timeline[place + 1 :]]
            self.attempt("PUT", f"/rounds/{number}", {"hands": written(self.game, cards)}, timeline)

    @rule(pick=NUMBERS, deal=DEALS)
    def insert(self, pick, deal):
        number, place = self.round_at(pick)
        if number:
            cards = dict(zip(self.timeline[place][1], (HANDS[i] for i in deal), strict=False))
            timeline = [*self.timeline[:place], ("round", cards), *self.timeline[place:]]
            body = {"number": number, "insert": True, "hands": written(self.game, cards)}
            self.attempt("POST", "/rounds", body, timeline)

    @rule(pick=NUMBERS)
    def remove(self, pick):
        number, place = self.round_at(pick)
        if number:
            timeline = self.timeline[:place] + self.timeline[place + 1 :]
            self.attempt("DELETE", f"/rounds/{number}", None, timeline)

    @rule(name=st.sampled_from(NAMES), points=st.integers(0, 39))
    def join(self, name, points):
        body = {"name": name, "starting_points": points}
        self.attempt("POST", "/players", body, [*self.timeline, ("join", body)], True)

    @rule(pick=NUMBERS)
    def leave(self, pick):
        leaver = self.game["players"][pick % len(self.game["players"])]["id"]
        timeline = [*self.timeline, ("leave", leaver)]
        self.attempt("POST", f"/players/{leaver}/leave", None, timeline, True)

    @precondition(lambda self: self.before_last is not None)
    @rule()
    def undo(self):
        self.attempt("POST", f"/changes/{self.game['version']}/revert", None, self.before_last)

    def teardown(self):
        if not hasattr(self, "game"):
            return
        fresh = self.family.start("ABC", edition=self.game["edition"])
        path, api = f"/games/{fresh['id']}", self.family.player
        for kind, content in self.timeline:
            if fresh["status"] != "active":
                break
            if kind == "round":
                body = {"number": len(fresh["rounds"]) + 1, "hands": written(fresh, content)}
                fresh = answered(api.post(f"{path}/rounds", body), 201)
            elif kind == "join":
                fresh = answered(api.post(f"{path}/players", content), 201)
            else:
                fresh = answered(api.post(f"{path}/players/{content}/leave"))
        assert comparable(self.game) == comparable(fresh)
        assert len(self.game["rounds"]) == sum(kind == "round" for kind, _ in self.timeline)


def test_any_series_of_changes_equals_entering_the_final_rounds_afresh(family):
    options = settings(max_examples=40, stateful_step_count=30)
    run_state_machine_as_test(lambda: Table(family), settings=options)
