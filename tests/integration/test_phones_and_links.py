"""A phone with several groups, links as people paste them, and a host whose answer got lost."""

import html
import re

import pytest
from sqlalchemy import select

from lama_scorer.storage.columns import now
from lama_scorer.storage.database import db, write_transaction
from lama_scorer.storage.models import GroupKey
from tests.support.client import Api, answered, refused

RETRY = {"Idempotency-Key": "0123456789abcdef0123456789abcdef"}


def joined(app, *links):
    phone = app.test_client()
    for key in links:
        assert phone.get(f"/join/{key}").status_code == 303
    return phone


def link_named(page, words):
    return html.unescape(re.search(rf'href="([^"]*)"[^>]*>{words}', page.text)[1])


def test_a_pages_links_stay_with_its_group_after_another_is_joined(app, family, neighbours):
    phone = joined(app, family.keys["host"])
    home, more = phone.get("/"), phone.get("/more")
    links = [link_named(home, "Invite"), link_named(more, "Group settings")]
    for link in links:
        phone.get(f"/join/{neighbours.keys['host']}")
        page = phone.get(link).text
        assert family.keys["player"] in page
        assert '<p class="group-label">Family</p>' in page


def test_a_replaced_key_is_told_and_no_other_group_takes_its_place(app, family, neighbours):
    game = family.start()
    phone = joined(app, neighbours.keys["player"], family.keys["player"])
    answered(family.host.post("/group/keys/player"))
    assert refused(phone.post("/api/v1/games", json={"players": ["A", "B"]}), 401)
    for path in ("/", "/nights", f"/games/{game['id']}"):
        page = phone.get(path).text
        assert all(words in page for words in ("replaced", "Switch to Neighbours", 'name="link"'))


def test_a_replaced_key_of_a_group_that_is_not_open_is_told_until_it_is_forgotten(
    app, family, neighbours
):
    phone = joined(app, family.keys["player"], neighbours.keys["player"])
    answered(family.host.post("/group/keys/player"))
    phone.get("/nights")
    assert "has been replaced" in phone.get("/").text
    assert "has been replaced" not in phone.post("/forget", follow_redirects=True).text


@pytest.mark.parametrize("ending", [".", "/", ").", "/.", "%20"])
def test_a_link_may_end_in_punctuation(app, family, ending):
    game, link = family.start(), f"/join/{family.keys['viewer']}"
    assert app.test_client().get(link + ending).location == "/"
    assert app.test_client().get(f"{link}?game={game['id']}{ending}").location.endswith(game["id"])


@pytest.mark.parametrize(
    "pasted",
    ["{key}", " http://old.test:8040/join/{key}. ", "Join us: https://x.test/join/{key}/ :)"],
)
def test_a_pasted_link_lets_a_phone_in_whatever_surrounds_it(app, family, pasted):
    link = {"link": pasted.format(key=family.keys["player"])}
    assert "New game" in app.test_client().post("/join", data=link, follow_redirects=True).text


def test_what_is_no_link_is_called_so_and_can_be_pasted_again(app):
    page = app.test_client().post("/join", data={"link": "hello there"})
    assert (page.status_code, "not a link" in page.text, 'name="link"' in page.text) == (
        401,
        True,
        True,
    )


def test_the_answer_with_a_new_host_key_can_be_fetched_until_that_key_is_used(app, family):
    lost = answered(family.host.post("/group/keys/host", headers=RETRY))
    assert refused(family.host.post("/group/keys/host", headers={"Idempotency-Key": "x"}), 401)
    assert refused(family.player.post("/group/keys/host", headers=RETRY), 403)
    assert refused(Api(app).post("/group/keys/host", headers=RETRY), 401)
    assert answered(family.host.post("/group/keys/host", headers=RETRY)) == lost
    answered(Api(app, lost["keys"]["host"]).get("/group"))
    assert refused(family.host.post("/group/keys/host", headers=RETRY), 401)


def test_only_the_phone_that_lost_that_answer_gets_the_new_key_by_reloading(app, family):
    phone, other = joined(app, family.keys["host"]), joined(app, family.keys["host"])
    for each in (phone, other):
        each.get("/settings")
    old_cookie = phone.get_cookie("lama_keys").value
    new = answered(phone.post("/api/v1/group/keys/host", headers=RETRY))["keys"]["host"]
    for _lost_answer in range(2):
        phone.set_cookie("lama_keys", old_cookie)
        page = phone.get("/settings", follow_redirects=True)
        assert "Keep this link" in page.text
        assert new in page.text
    assert other.get("/settings").status_code == 401
    assert other.post("/api/v1/group/keys/host", headers=RETRY).status_code == 401
    assert phone.get(f"/join/{family.keys['host']}").status_code == 401
    assert refused(family.host.get("/group"), 401) == "key_invalid"

    assert phone.get("/settings").status_code == 200
    phone.set_cookie("lama_keys", old_cookie)
    assert phone.get("/settings").status_code == 401


def test_that_answer_is_kept_only_briefly(app, family):
    answered(family.host.post("/group/keys/host", headers=RETRY))
    with app.app_context(), write_transaction():
        key = db.session.scalars(select(GroupKey).filter_by(role="host")).one()
        assert (key.handover_until - now()).total_seconds() <= 10 * 60
        key.handover_until = now()
    assert refused(family.host.post("/group/keys/host", headers=RETRY), 401)


def test_a_phone_that_lost_that_answer_gets_its_cookie_by_the_retry(app, family):
    phone, twin = joined(app, family.keys["host"]), joined(app, family.keys["host"])
    answered(twin.post("/api/v1/group/keys/host", headers=RETRY))
    assert phone.get("/settings").status_code == 401
    answered(phone.post("/api/v1/group/keys/host", headers=RETRY))
    assert phone.get("/settings").status_code == 200
