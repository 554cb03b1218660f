import logging
import re

import ifaddr
import pytest

from tests.support.client import Api, Household, answered, refused


def joined(app, *keys):
    client = app.test_client()
    for key in keys:
        assert client.get(f"/join/{key}").location == "/"
    return client


def role_of(client):
    return client.get("/api/v1/group").json["role"]


def test_joining_is_remembered_for_a_year_from_the_last_page_view(app, family):
    cookie = joined(app, family.keys["player"]).get("/").headers["Set-Cookie"]
    assert all(part in cookie for part in ("Max-Age=31536000", "HttpOnly", "SameSite=Lax"))
    assert "Secure" not in cookie


def test_a_phone_keeps_the_strongest_valid_key(app, family):
    phone = joined(app, family.keys["viewer"], family.keys["host"], family.keys["player"])
    assert role_of(phone) == "host"
    answered(family.host.post("/group/keys/host"))
    assert refused(phone.get("/api/v1/group"), 401) == "key_invalid"
    phone.get(f"/join/{family.keys['viewer']}")
    assert role_of(phone) == "viewer"


def test_a_phone_switches_between_its_groups_and_opens_a_game_of_either(app, family, neighbours):
    game = family.start()
    phone = joined(app, family.keys["player"], neighbours.keys["viewer"])
    assert role_of(phone) == "viewer"
    assert phone.post(f"/api/v1/games/{game['id']}/abandon").status_code == 200
    assert phone.get(f"/games/{game['id']}").status_code == 200
    assert role_of(phone) == "player"
    phone.post(f"/groups/{neighbours.id}/switch")
    assert role_of(phone) == "viewer"
    phone.post("/forget", data={"group": neighbours.id})
    assert role_of(phone) == "player"


def test_an_invitation_lands_in_its_game_and_only_in_the_groups_own(app, family, neighbours):
    ours, theirs = family.start()["id"], neighbours.start()["id"]
    link = f"/join/{family.keys['viewer']}?game="
    assert app.test_client().get(link + ours).location == f"/games/{ours}"
    assert app.test_client().get(link + theirs).location == "/"


def test_an_invitation_made_on_localhost_carries_the_network_address(family, monkeypatch):
    wifi = ifaddr.Adapter("wlan0", "wlan0", [ifaddr.IP("192.0.2.7", 24, "wlan0")])
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [wifi])
    page = family.player.client.get("http://localhost:8040/invite", headers=family.player.headers)
    assert f"http://192.0.2.7:8040/join/{family.keys['player']}" in page.text


def test_replacing_the_host_key_keeps_the_phone_that_did_it(app, family):
    own, other = (joined(app, family.keys["host"]) for _ in range(2))
    assert own.post("/api/v1/group/keys/host").json["keys"]["host"] != family.keys["host"]
    assert role_of(own) == "host"
    assert other.get("/api/v1/group").status_code == 401
    assert other.get(f"/join/{family.keys['host']}").status_code == 401


@pytest.mark.parametrize(
    ("origin", "status"),
    [
        ("http://localhost", 201),
        ("http://elsewhere.test", 403),
        ("http://localhost:81", 403),
        ("null", 403),
    ],
)
def test_a_cookie_borne_write_must_come_from_our_own_pages(app, family, origin, status):
    phone = joined(app, family.keys["player"])
    response = phone.post("/api/v1/games", json={"players": ["A", "B"]}, headers={"Origin": origin})
    assert response.status_code == status


def test_keys_stay_out_of_referrers_shared_caches_and_logs(app, family, caplog):
    response = app.test_client().get(f"/join/{family.keys['host']}")
    assert response.headers["Referrer-Policy"] == "no-referrer"
    assert response.headers["Cache-Control"] == "no-store"
    assert "private" in family.player.get("/games").headers["Cache-Control"]
    logging.getLogger("gunicorn.error").error("Error handling %s", f"/join/{family.keys['host']}")
    assert "/join/[key]" in caplog.text
    assert family.keys["host"] not in caplog.text


def test_pages_carry_a_strict_policy(family):
    policy = family.player.page("/").headers["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy


def test_wrong_keys_are_limited_and_a_valid_one_is_not(app, family):
    codes = [Api(app, f"guess{attempt}").get("/games").status_code for attempt in range(61)]
    assert codes == [401] * 60 + [429]
    assert app.test_client().get("/join/guess").headers["Retry-After"] == "60"
    assert Api(app, "guess").page("/").status_code == 429
    assert family.viewer.get("/games").status_code == 200
    assert role_of(joined(app, family.keys["player"])) == "player"


def test_visitors_create_groups_only_where_that_is_on_and_not_without_end(make_app):
    body = {"name": "Club", "timezone": "Europe/Berlin"}
    assert refused(Api(make_app()).post("/groups", body), 403) == "signup_closed"
    app = make_app(LAMA_OPEN_SIGNUP="1")
    retry = {"Idempotency-Key": "0123456789abcdef0123456789abcdef"}
    created = answered(Api(app).post("/groups", body, retry), 201)
    assert answered(Api(app).post("/groups", body, retry), 201) == created
    assert answered(Api(app, created["keys"]["host"]).get("/group"))["timezone"] == "Europe/Berlin"
    assert [Api(app).post("/groups", body).status_code for _ in range(10)] == [201] * 9 + [429]


def test_a_new_time_zone_moves_games_to_their_nights(family):
    game = family.start(started_at="2026-03-07T06:30:00+01:00")
    assert refused(family.host.patch("/group", {"timezone": "../etc"}), 422) == "unknown_timezone"
    answered(family.host.patch("/group", {"timezone": "Europe/London"}))
    assert (game["night"], family.read(game)["night"]) == ("2026-03-07", "2026-03-06")


def test_an_edit_of_the_group_or_a_player_from_an_older_page_is_refused(family):
    for path in ("/group", f"/players/{family.start()['players'][0]['id']}"):
        seen = {"If-Match": family.viewer.get(path).headers["ETag"]}
        answered(family.host.patch(path, {"name": "First"}, seen))
        assert refused(family.host.patch(path, {"name": "Second"}, seen), 412) == "stale"
        assert answered(family.viewer.get(path))["name"] == "First"


def test_deleting_a_group_takes_its_name_and_spares_other_groups(family, neighbours):
    family.play([(31, 1), (9, 1)])
    theirs = neighbours.play([(1, 2)])
    assert refused(family.host.delete("/group", {"name": "Famly"}), 422) == "not_confirmed"
    assert family.host.delete("/group", {"name": "family"}).status_code == 204
    assert family.host.get("/games").status_code == 401
    assert neighbours.read(theirs) == theirs


@pytest.mark.parametrize(
    ("proxies", "base_url"), [("0", "http://lama.test"), ("1", "https://lama.example.org")]
)
def test_forwarded_headers_are_trusted_only_when_configured(make_app, proxies, base_url):
    app = make_app(LAMA_TRUSTED_PROXIES=proxies)
    club = Household(app, "Club")
    forwarded = {"X-Forwarded-Proto": "https", "X-Forwarded-Host": "lama.example.org"}
    group = club.viewer.get("/group", headers=forwarded, base_url="http://lama.test").json
    assert group["links"] == {"viewer": f"{base_url}/join/{club.keys['viewer']}"}
    cookie = (
        app.test_client()
        .get(f"/join/{club.keys['viewer']}", headers=forwarded)
        .headers["Set-Cookie"]
    )
    assert ("Secure" in cookie) == (proxies == "1")


@pytest.mark.parametrize(
    ("back", "target"), [("/more", "/more"), ("//elsewhere.test", "/"), ("/\\x", "/"), ("/\n", "/")]
)
def test_the_language_switch_overrules_the_browser_and_stays_on_the_site(app, back, target):
    phone = app.test_client()
    assert phone.post("/language", data={"language": "nb", "back": back}).location == target
    assert re.search('<html lang="nb"', phone.get("/", headers={"Accept-Language": "de"}).text)
