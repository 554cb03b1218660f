"""Three phones enter and undo rounds. However their requests arrive, each round counts once."""

import random
from itertools import product

import pytest

from lama_scorer.scorebook.identity import new_event_id
from tests.support.client import answered, hands


class Phone:
    """It knows rounds by their ids. Asked about a clash, it always keeps both rounds."""

    def __init__(self, family, game, points_by_id):
        self.api, self.game, self.points_by_id = family.player, game, points_by_id
        self.path = f"/games/{game['id']}"
        self.rounds, self.queue = [], []

    def enter(self, points):
        round_id, follows = new_event_id(), [0, *self.rounds][-1]
        self.points_by_id[round_id] = points
        self.rounds.append(round_id)
        self.queue.append(lambda: self._send_round(round_id, follows))

    def undo(self):
        round_id = self.rounds.pop()
        self.queue.append(lambda: answered(self.api.delete(f"{self.path}/rounds/1?id={round_id}")))
        return round_id

    def whole_copy(self):
        rounds = [
            {"id": id_, "hands": [{"points": points} for points in self.points_by_id[id_]]}
            for id_ in self.rounds
        ]
        body = {"players": [{"name": "A"}, {"name": "B"}], "rounds": rounds, "keep": "both"}
        return lambda: answered(self.api.put(f"/kept-games/{self.game['id']}", body))

    def saved_rounds(self):
        return [scored["id"] for scored in answered(self.api.get(self.path))["rounds"]]

    def _send_round(self, round_id, follows):
        body = {
            "id": round_id,
            "number": 1,
            "hands": hands(self.game, *self.points_by_id[round_id]),
        }
        answer = self.api.post(f"{self.path}/rounds", body | {"follows": follows})
        if answer.status_code == 409:
            last = [0, *self.saved_rounds()][-1]
            answered(self.api.post(f"{self.path}/rounds", body | {"follows": last}), 201)


@pytest.mark.parametrize("seed", range(5))
def test_every_round_that_nobody_undid_is_there_once(family, seed):
    chance, points_by_id, undone, sent = random.Random(seed), {}, set(), []
    game = family.start()
    phones = [Phone(family, game, points_by_id) for _ in range(3)]
    for points in chance.sample(list(product(range(1, 9), repeat=2)), 60):
        phone = chance.choice(phones)
        match chance.choice(["enter", "enter", "undo", "send", "send", "repeat", "copy", "poll"]):
            case "enter":
                phone.enter(points)
            case "undo" if phone.rounds:
                undone.add(phone.undo())
            case "send" if phone.queue:
                sent.append(phone.queue.pop(0))
                sent[-1]()
            case "repeat" if sent:
                chance.choice(sent)()
            case "copy":
                sent.append(phone.whole_copy())
                sent[-1]()
            case "poll" if not phone.queue:
                phone.rounds = phone.saved_rounds()
    for request in [*(request for phone in phones for request in phone.queue), *sent]:
        request()
    assert sorted(phones[0].saved_rounds()) == sorted(points_by_id.keys() - undone)
