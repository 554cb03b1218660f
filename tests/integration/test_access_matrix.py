"""Every route against no key, each role and another group's host.

The routes come from the route map. One that is not listed here fails the first test.
"""

import re

import pytest

from tests.support.client import Api
from tests.support.routes import furnish, routes_of, url_of

ROLES = ["viewer", "player", "host"]
NEEDED = {
    None: """
        GET /
        GET /api/docs
        GET /api/docs/<any("swagger-ui.css", "swagger-ui-bundle.js"):name>
        GET /api/v1/editions
        GET /api/v1/editions/<edition>/tables
        POST /api/v1/groups
        GET /api/v1/health
        GET /api/v1/openapi.json
        GET /api/v1/rules
        POST /api/v1/rules/play
        POST /api/v1/rules/score
        GET /api/v1/rules/search
        GET /join/<key>
        POST /language
        GET /manifest.webmanifest
        GET /more
        GET /offline
        GET /rules
        GET /rules/<ruling_id>
        GET /rules/check-hand
        GET /rules/check-play
        GET /rules/how-to-play
        GET /service-worker.js
        GET /static/<version>/<path:name>
    """,
    "viewer": """
        GET /api/v1/current-game
        GET /api/v1/games
        GET /api/v1/games/<game_id>
        GET /api/v1/games/<game_id>/bgstats
        GET /api/v1/games/<game_id>/changes
        GET /api/v1/games/<game_id>/rounds/<int:number>
        GET /api/v1/games/<game_id>/story
        GET /api/v1/group
        GET /api/v1/leaderboard
        GET /api/v1/nights
        GET /api/v1/nights/<date>
        GET /api/v1/players
        GET /api/v1/players/<player_id>
        GET /api/v1/players/<player_id>/statistics
        GET /api/v1/records
        GET /display
        POST /forget
        GET /games/<game_id>
        GET /games/<game_id>/bgstats
        GET /games/<game_id>/changes
        GET /games/<game_id>/invite
        GET /games/<game_id>/story
        POST /groups/<group_id>/switch
        GET /invite
        GET /leaderboard
        GET /nights
        GET /nights/<written>
        GET /players
        GET /players/<player_id>
    """,
    "player": """
        GET /api/v1/export
        POST /api/v1/games
        PATCH /api/v1/games/<game_id>
        POST /api/v1/games/<game_id>/abandon
        POST /api/v1/games/<game_id>/changes/<int:version>/revert
        PUT /api/v1/games/<game_id>/draft/<player_id>
        POST /api/v1/games/<game_id>/players
        DELETE /api/v1/games/<game_id>/players/<player_id>
        PATCH /api/v1/games/<game_id>/players/<player_id>
        POST /api/v1/games/<game_id>/players/<player_id>/leave
        POST /api/v1/games/<game_id>/rematch
        POST /api/v1/games/<game_id>/reopen
        POST /api/v1/games/<game_id>/rounds
        DELETE /api/v1/games/<game_id>/rounds/<int:number>
        PUT /api/v1/games/<game_id>/rounds/<int:number>
        POST /api/v1/games/<game_id>/stop
        PATCH /api/v1/nights/<date>
        POST /api/v1/players
        PATCH /api/v1/players/<player_id>
        GET /games/<game_id>/options
        GET /games/new
        GET /transfer
    """,
    "host": """
        DELETE /api/v1/games/<game_id>
        POST /api/v1/games/<game_id>/restore
        DELETE /api/v1/group
        PATCH /api/v1/group
        POST /api/v1/group/keys/<any(host, player, viewer):role>
        GET /api/v1/imports
        POST /api/v1/imports
        DELETE /api/v1/imports/<import_id>
        DELETE /api/v1/players/<player_id>
        POST /api/v1/players/<player_id>/merge
        GET /settings
    """,
}
ROLE_NEEDED = {
    line.strip(): role for role, lines in NEEDED.items() for line in lines.strip().splitlines()
}
# Ids that name something of one group, unlike a round's number or a night's date.
OWNED = re.compile(r"<(game_id|player_id|group_id|import_id)>")


@pytest.fixture
def ask(app, family):
    values = furnish(family)

    def status_and_text(route, key):
        method, rule = route.split(" ", 1)
        # A dry run goes through every check, and leaves the fixtures as they are.
        query = "" if method == "GET" else "?dry_run=true"
        api = Api(app, key)
        with api.client.open(url_of(rule, values) + query, method=method, headers=api.headers) as r:
            return r.status_code, r.get_data().decode(errors="replace")

    return status_and_text


def test_every_route_is_listed_with_the_role_that_it_declares(app):
    declared = {route: vars(view)["required_role"] for route, view in routes_of(app).items()}
    assert declared == ROLE_NEEDED


def test_without_a_key_only_public_routes_answer(ask):
    for route, needed in ROLE_NEEDED.items():
        status, _text = ask(route, None)
        assert status < 500, route
        assert (status == 401) == (needed is not None or "/join/" in route), route


@pytest.mark.parametrize("role", ROLES)
def test_a_role_gets_what_it_may_and_never_sees_a_stronger_key(ask, family, role):
    stronger = ROLES[ROLES.index(role) + 1 :]
    for route, needed in ROLE_NEEDED.items():
        status, text = ask(route, family.keys[role])
        assert status < 500, route
        assert not any(family.keys[other] in text for other in stronger), route
        if needed:
            assert status == 403 if needed in stronger else status not in (401, 403, 404), route


def test_another_groups_host_finds_nothing_of_ours(ask, family, neighbours):
    for route, needed in ROLE_NEEDED.items():
        status, text = ask(route, neighbours.keys["host"])
        assert not any(secret in text for secret in ("Hytta", *family.keys.values())), route
        if needed and OWNED.search(route):
            assert status == 404, route
