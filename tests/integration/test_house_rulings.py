from lama_scorer.scorebook.house_rulings import MAX_HOUSE_RULINGS
from tests.support.client import Api, answered, refused

TEAMS = {"question": "Can we play in teams?", "decision": "Only on <b>holidays</b>."}


def decide(family, body=TEAMS, **options):
    return answered(family.player.post("/house-rulings", body, **options), 201)


def listed(api, query=""):
    return answered(api.get(f"/house-rulings{query}"))


def test_a_house_ruling_is_listed_changed_and_removed(family):
    ruling = decide(family)
    path = f"/house-rulings/{ruling['id']}"
    assert listed(family.viewer)["items"] == [ruling]
    reworded = answered(family.player.put(path, TEAMS | {"question": " Teams? "}))
    assert reworded == ruling | {"question": "Teams?"}
    changed = answered(family.player.put(path, TEAMS | {"decision": "Never.\nEver."}))
    assert changed["decision"] == "Never. Ever."
    assert changed["decided_at"] > ruling["decided_at"]
    assert family.player.delete(path).status_code == 204
    assert listed(family.viewer)["items"] == []
    assert refused(family.player.put(path, TEAMS), 404) == "house_ruling_not_found"


def test_a_retry_neither_adds_twice_nor_fails_to_remove(family):
    ruling = decide(family, headers={"Idempotency-Key": "add"})
    assert decide(family, headers={"Idempotency-Key": "add"}) == ruling
    for _attempt in range(2):
        path = f"/house-rulings/{ruling['id']}"
        assert family.player.delete(path, headers={"Idempotency-Key": "go"}).status_code == 204
    assert listed(family.viewer)["items"] == []


def test_text_that_is_empty_too_long_or_no_text_is_refused_by_field(family):
    for field in TEAMS:
        for text in ("", " \u200b ", "x" * 501, "a\x00b", 7, None):
            response = family.player.post("/house-rulings", TEAMS | {field: text})
            refused(response, 422)
            assert list(response.json["errors"]) == [field]
    assert listed(family.viewer)["items"] == []


def test_the_list_runs_newest_first_in_pages_up_to_the_limit(family):
    ids = [decide(family)["id"] for _each in range(MAX_HOUSE_RULINGS)]
    assert refused(family.player.post("/house-rulings", TEAMS), 409) == "too_many_house_rulings"
    first = listed(family.viewer, "?limit=60")
    second = listed(family.viewer, f"?limit=60&cursor={first['next']}")
    assert [item["id"] for item in first["items"] + second["items"]] == ids[::-1]


def test_only_its_own_group_finds_a_house_ruling(app, family, neighbours):
    ruling = decide(family)
    search = "/rules/search?q=are+teams+allowed"
    assert answered(family.viewer.get(search))["house_rulings"] == [ruling]
    assert answered(family.viewer.get("/rules/search?q=who+starts"))["house_rulings"] == []
    assert answered(neighbours.host.get(search))["house_rulings"] == []
    assert "house_rulings" not in answered(Api(app).get(search))
    refused(neighbours.host.delete(f"/house-rulings/{ruling['id']}"), 404)


def test_a_change_from_a_page_opened_earlier_is_refused(family):
    path = f"/house-rulings/{decide(family)['id']}"
    opened = {"If-Match": family.viewer.get(path).headers["ETag"]}
    newer = answered(family.player.put(path, TEAMS | {"decision": "Never."}, headers=opened))
    assert refused(family.host.put(path, TEAMS, headers=opened), 412) == "stale"
    assert refused(family.host.delete(path, headers=opened), 412) == "stale"
    assert answered(family.viewer.get(path)) == newer


def test_it_stands_beside_the_rule_under_a_question_and_on_the_rules_own_page(family):
    decide(family, {"question": "The draw pile is empty", "decision": "We <b>reshuffle</b>."})
    for path in ("/rules?q=deck ran out", "/rules/draw-pile-empty"):
        page = family.viewer.page(path).text
        assert page.index("Your table decided") < page.index("We &lt;b&gt;reshuffle")
        assert "An empty draw pile is not refilled" in page
    assert "Your table decided" not in family.viewer.page("/rules/tie").text
