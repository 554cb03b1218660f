"""Every route, with a valid request, against no key, each role and another group's host."""

import re

import pytest

from tests.support.calls import CALLS, furnish_all
from tests.support.client import Api, answered, hands, refused
from tests.support.routes import routes_of

pytestmark = pytest.mark.postgres_too

ROLES = ["viewer", "player", "host"]
# Ids name something of one group, unlike a round's number or a night's date.
OWNED = re.compile(r"<\w+_id>")


@pytest.fixture
def app(make_app):
    return make_app(LAMA_OPEN_SIGNUP="1")


@pytest.fixture
def answers(app, family):
    values = furnish_all(family)

    def for_key(key):
        for call in CALLS:
            response = call.send(Api(app, key), values)
            yield call, response.status_code, response.get_data().decode(errors="replace")

    return for_key


def succeeded(call, status):
    return status == call.status if call.status else status < 400


def test_every_route_is_listed_with_the_role_that_it_declares(app):
    declared = {route: vars(view)["required_role"] for route, view in routes_of(app).items()}
    assert declared == {call.route: call.role for call in CALLS}


def test_without_a_key_only_public_routes_answer(answers):
    for call, status, text in answers(None):
        assert status == 401 if call.role else succeeded(call, status), (call.route, text)


@pytest.mark.parametrize("role", ROLES)
def test_a_role_gets_what_it_may_and_never_sees_a_stronger_key(answers, family, role):
    stronger = ROLES[ROLES.index(role) + 1 :]
    for call, status, text in answers(family.keys[role]):
        assert status == 403 if call.role in stronger else succeeded(call, status), call.route
        assert not any(family.keys[other] in text for other in stronger), call.route


def test_another_groups_host_finds_nothing_of_ours(answers, family, neighbours):
    for call, status, text in answers(neighbours.keys["host"]):
        assert status < 500, call.route
        assert not any(secret in text for secret in ("Hytta", *family.keys.values())), call.route
        if call.role and OWNED.search(call.route):
            assert status == 404, call.route


def test_another_groups_player_cannot_be_brought_into_ones_own_things(family, neighbours):
    ours, theirs = family.start(["Kari", "Ola"]), neighbours.start()
    stranger, path = ours["players"][0]["id"], f"/games/{theirs['id']}"
    own_player = theirs["players"][0]["id"]
    host = neighbours.host
    assert refused(host.post(f"/players/{own_player}/merge", {"into": stranger}), 404)
    assert refused(host.put(f"{path}/draft/{stranger}", {"number": 1, "points": 3}), 404)
    assert refused(host.patch(f"{path}/players/{stranger}", {"name": "C"}), 404)
    problem = answered(host.post(f"{path}/rounds", {"number": 1, "hands": hands(ours, 1, 2)}), 422)
    assert "Kari" not in problem["detail"]
