from concurrent.futures import ThreadPoolExecutor
from threading import Barrier, get_ident

import pytest
from sqlalchemy import event, text

from lama_scorer.storage.database import db
from tests.support.client import Api, answered, hands, refused, totals

pytestmark = pytest.mark.postgres_too

KEY = {"Idempotency-Key": "one"}
THREADS = 8


def at_once(app, family, act):
    barrier = Barrier(THREADS)

    def run(index):
        api = Api(app, family.keys["player"])
        barrier.wait()
        return act(api, index)

    with ThreadPoolExecutor(THREADS) as pool:
        return list(pool.map(run, range(THREADS)))


def statuses(responses):
    return sorted(response.status_code for response in responses)


def test_a_late_retry_starts_no_second_game(family):
    first, again = (family.player.post("/games", {"players": ["A", "B"]}, KEY) for _ in range(2))
    assert answered(again, 201) == first.json
    assert again.headers["Location"] == first.headers["Location"]
    assert len(answered(family.player.get("/games"))["items"]) == 1


def test_a_late_retry_revives_no_undone_round(family):
    game = family.start()
    path, body = f"/games/{game['id']}/rounds", {"number": 1, "hands": hands(game, 1, 2)}
    answered(family.player.post(path, body, KEY), 201)
    answered(family.player.delete(f"{path}/1"))
    answered(family.player.post(path, body, KEY), 201)
    assert family.read(game)["rounds"] == []


def test_a_late_retry_removes_no_second_round_and_is_answered_before_if_match(family):
    game = family.play([(1, 2), (3, 4)])
    headers = KEY | {"If-Match": f'"{game["version"]}"'}
    for _ in range(2):
        answered(family.player.delete(f"/games/{game['id']}/rounds/1", headers=headers))
    assert totals(family.read(game)) == [3, 4]


def test_a_key_belongs_to_one_request_of_one_group_and_needs_access(family, neighbours):
    body = {"players": ["A", "B"]}
    ours = answered(family.player.post("/games", body, KEY), 201)
    assert answered(neighbours.player.post("/games", body, KEY), 201)["id"] != ours["id"]
    assert refused(family.viewer.post("/games", body, KEY), 403)
    other = family.player.post("/games", {"players": ["A", "C"]}, KEY)
    assert refused(other, 422) == "idempotency_key_reused"


def test_a_refused_request_does_not_use_its_key_up(family):
    assert refused(family.player.post("/games", {"players": ["A"]}, KEY), 422)
    answered(family.player.post("/games", {"players": ["A", "B"]}, KEY), 201)


def test_eight_threads_saving_the_same_round_store_it_once(app, family):
    game = family.start()
    body = {"number": 1, "hands": hands(game, 3, 4)}
    responses = at_once(app, family, lambda api, _: api.post(f"/games/{game['id']}/rounds", body))
    assert statuses(responses) == [200] * 7 + [201]
    assert totals(family.read(game)) == [3, 4]


def test_of_eight_different_rounds_one_is_stored_and_the_rest_are_told(app, family):
    game = family.start()

    def save(api, index):
        body = {"number": 1, "hands": hands(game, index + 1, 4)}
        return api.post(f"/games/{game['id']}/rounds", body)

    responses = at_once(app, family, save)
    assert statuses(responses) == [201] + [409] * 7
    assert family.read(game) == next(r.json for r in responses if r.status_code == 201)


def test_eight_phones_tapping_rematch_get_the_same_game(app, family):
    game = family.play([(31, 1), (9, 1)])
    responses = at_once(app, family, lambda api, _: api.post(f"/games/{game['id']}/rematch"))
    assert len({response.json["id"] for response in responses}) == 1


def test_racing_retries_start_one_game_and_racing_names_make_one_player(app, family):
    body = {"players": ["A", "B"]}
    retries = at_once(app, family, lambda api, _: api.post("/games", body, KEY))
    assert len({response.json["id"] for response in retries}) == 1
    games = at_once(app, family, lambda api, _: api.post("/games", {"players": ["C", "D"]}))
    assert len({response.json["players"][0]["id"] for response in games}) == 1


def test_the_receipts_of_the_longest_game_stay_small(app, family):
    game = family.start()
    for number in range(1, 201):
        body = {"number": number, "hands": hands(game, number % 2, 1 - number % 2)}
        key = {"Idempotency-Key": str(number)}
        answered(family.player.post(f"/games/{game['id']}/rounds", body, key), 201)
    with app.app_context():
        assert db.session.scalar(text("SELECT sum(length(body)) FROM receipts")) < 500_000


@pytest.mark.parametrize("path", ["/api/v1/nights/{night}", "/nights/{night}", "/games/{id}/story"])
def test_a_merge_between_any_two_queries_of_a_request_does_not_disturb_it(app, family, path):
    game = family.play([(31, 1), (9, 1)])
    reader = get_ident()

    def merge():
        first = family.read(game)["players"][0]
        into = answered(family.player.post("/players", {"name": f"{first['name']}i"}), 201)
        answered(family.host.post(f"/players/{first['id']}/merge", {"into": into["id"]}))

    def merge_elsewhere(*_query):
        if get_ident() == reader:
            pool.submit(merge).result()

    with app.app_context():
        engine = db.engine
    with ThreadPoolExecutor(1) as pool:
        event.listen(engine, "after_cursor_execute", merge_elsewhere)
        assert family.viewer.page(path.format(**game)).status_code == 200
        event.remove(engine, "after_cursor_execute", merge_elsewhere)
    assert family.read(game)["players"][0]["name"].startswith("Aii")
