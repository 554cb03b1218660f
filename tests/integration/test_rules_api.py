from itertools import product

import pytest

from lama_scorer.i18n import LANGUAGES
from lama_scorer.scoring import EDITIONS, MAX_FINISH, MIN_FINISH
from tests.support.client import Api, answered, refused

IDS = """goal player-count setup first-player turn play-card lama-order one-card forced-play
    draw-then-play quit last-player draw-pile-empty round-end count-once lama-points going-out
    swap-tokens no-tokens tokens-run-out next-starter game-end tie name party-plus party-pink
    party-tokens dice-turn dice-miss dice-triple out-of-turn wrong-card take-back misdeal
    look-at-discards hand-secret dealer last-card hand-limit first-card no-pickup colours no-trading
    played-past-finish miscounted late-or-leaving"""
FITS = {
    "1": {"1", "2"},
    "2": {"2", "3"},
    "3": {"3", "4"},
    "4": {"4", "5"},
    "5": {"5", "6"},
    "6": {"6", "lama"},
    "lama": {"lama", "1"},
}


@pytest.fixture
def api(app):
    """Asks without a key."""
    return Api(app)


def rulings(api, **query):
    return {item["id"]: item for item in answered(api.get("/rules", query_string=query))["items"]}


def legal_plays(api, cards, edition):
    def is_legal(top, card):
        answer = answered(api.post("/rules/play", {"top": top, "card": card, "edition": edition}))
        assert answer["explanation"]
        return answer["legal"]

    return {top: {card for card in cards if is_legal(top, card)} for top in cards}


def test_all_49_pairs_follow_the_ring(api):
    assert legal_plays(api, FITS, "classic") == FITS


def test_in_party_the_pink_lama_goes_on_anything_and_is_followed_like_a_lama(api):
    fits = {top: cards | {"pink"} for top, cards in (FITS | {"pink": FITS["lama"]}).items()}
    assert legal_plays(api, fits, "party") == fits


def test_in_party_a_plus_card_is_its_number(api):
    assert legal_plays(api, ["3+", "4+"], "party") == {"3+": {"3+", "4+"}, "4+": {"4+"}}


def test_in_dice_no_card_goes_on_another(api):
    answer = answered(api.post("/rules/play", {"top": 3, "card": 4, "edition": "dice"}))
    assert not answer["legal"]
    assert "die" in answer["explanation"]


def test_a_refused_play_says_what_would_fit(api):
    answer = answered(api.post("/rules/play?lang=nb", {"top": "L", "card": 2}))
    assert answer["explanation"] == "På lama passer bare lama eller 1."
    assert answer["playable"] == ["lama", "1"]


def test_hands_score_as_in_the_worked_examples(api):
    party, adds = {"edition": "party"}, {"house_rules": {"pink_adds_to_lamas": True}}
    for cards, details, expected in [
        ("4 4 4", {}, (4, 0, 4)),
        ("1 1 lama", {}, (11, 0, 11)),
        ("3 3 6 LLAMA L", {"total": 5}, (19, 0, 24)),
        ("", {"total": 11}, (0, 10, 1)),
        ("", {"total": 10}, (0, 10, 0)),
        ("", {"total": 9}, (0, 1, 8)),
        ("", {}, (0, 0, 0)),
        ("", {"total": 15, "return_token": 1}, (0, 1, 14)),
        ("2 lama lama pink", party, (22, 0, 22)),
        ("2 lama lama pink", party | adds, (32, 0, 32)),
        ("4+ 4", party, (4, 0, 4)),
        ("", party | {"total": 31}, (0, 20, 11)),
        ("", party | {"total": 19}, (0, 10, 9)),
        ("5 5", {"edition": "dice", "total": 12, "triples": 2}, (5, 11, 6)),
    ]:
        answer = answered(api.post("/rules/score", {"cards": cards.split(), **details}))
        assert (answer["points"], answer["returned"], answer["total"]) == expected
        assert answer["explanation"]


def test_a_hand_ends_the_game_at_the_tables_own_finish(api):
    hand = {"cards": [5], "total": 35}
    assert answered(api.post("/rules/score", hand))["ends_game"]
    longer = hand | {"house_rules": {"finish_at": 41}}
    assert not answered(api.post("/rules/score", longer))["ends_game"]


def test_an_impossible_question_is_refused_by_field(api):
    for path, body, field in [
        ("score", {}, "cards"),
        ("score", {"cards": ["pink"]}, "cards"),
        ("score", {"cards": [True]}, "cards"),
        ("score", {"cards": [4] * 9}, "cards"),
        ("score", {"cards": ["pink", "pink"], "edition": "party"}, "cards"),
        ("score", {"cards": [], "total": -1}, "total"),
        ("score", {"cards": [], "triples": 1}, "triples"),
        ("score", {"cards": [], "total": 5, "return_token": 10}, "return_token"),
        ("score", {"cards": [], "edition": "junior"}, "edition"),
        ("play", {"top": 7, "card": 1}, "top"),
        ("play", {"top": 1, "card": {}}, "card"),
    ]:
        response = api.post(f"/rules/{path}", body)
        refused(response, 422)
        assert list(response.json["errors"]) == [field]


def test_every_ruling_is_whole_in_every_language_and_at_every_table(api):
    for language, edition, finish in product(LANGUAGES, EDITIONS, (MIN_FINISH, MAX_FINISH)):
        told = rulings(api, lang=language, edition=edition, finish_at=finish)
        assert sorted(told) == sorted(IDS.split())
        for ruling in told.values():
            assert all(ruling[part] for part in ("question", "verdict", "why", "basis", "examples"))
            assert all(example["pieces"] and example["caption"] for example in ruling["examples"])


def test_no_ruling_is_left_in_english(api):
    english = rulings(api)
    for language, part in product(("nb", "de"), ("question", "verdict", "why", "basis_text")):
        told = rulings(api, lang=language)
        assert [name for name in told if told[name][part] == english[name][part]] == []


def test_a_ruling_names_its_basis(api):
    basis = {name: ruling["basis"] for name, ruling in rulings(api).items()}
    assert basis["tie"] == ["rulebook"]
    assert basis["swap-tokens"] == ["rulebook", "derived"]
    assert basis["party-pink"] == basis["dice-miss"] == ["secondary"]
    assert basis["tokens-run-out"] == basis["out-of-turn"] == ["suggestion"]
    assert basis["hand-secret"] == ["derived", "suggestion"]


def test_rulings_and_examples_follow_the_house_rules(api):
    usual = rulings(api)
    own = rulings(api, edition="party", finish_at=60, pink_adds_to_lamas=True)
    assert "40" in usual["game-end"]["verdict"]
    assert "60" in own["game-end"]["verdict"]
    assert own["game-end"]["examples"][0]["caption"].endswith("ends the game, as 60 is enough.")
    assert own["game-end"]["examples"][1]["caption"].endswith("not end the game: that takes 60.")
    assert "= 22" in usual["party-pink"]["examples"][-1]["caption"]
    assert "= 32" in own["party-pink"]["examples"][-1]["caption"]
    assert {name for name in own if own[name]["is_house_rule"]} == {"game-end", "party-pink"}


def test_a_ruling_says_when_it_does_not_hold_in_the_edition(api):
    told = rulings(api, edition="dice")
    assert "another edition" in told["draw-then-play"]["note"]
    assert "We do not know" in told["next-starter"]["note"]
    assert told["tie"]["note"] is None


def test_the_list_of_rulings_can_be_read_in_pages(api):
    first = answered(api.get("/rules?limit=30"))
    second = answered(api.get(f"/rules?limit=30&cursor={first['next']}"))
    assert [item["id"] for item in first["items"] + second["items"]] == list(rulings(api))
    assert second["next"] is None


def test_search_answers_in_the_language_asked_for(api):
    best = answered(api.get("/rules/search?q=deck+ran+out&lang=de"))["items"][0]
    assert (best["id"], best["url"]) == ("draw-pile-empty", "/rules/draw-pile-empty")
    assert best["verdict"].startswith("Ein leerer Nachziehstapel")


def test_an_empty_or_unrelated_question_finds_nothing(api):
    for query in ("", "?q=", "?q=%20", "?q=%00%ff", "?q=best+pizza", "?q=" + "9" * 500):
        nothing = {"items": [], "next": None, "sure": False, "case": None}
        assert answered(api.get(f"/rules/search{query}")) == nothing


@pytest.mark.parametrize("question", ["llama " * 100, "\ufdfa" * 30], ids=["typed", "normalised"])
def test_an_overlong_question_is_refused_with_the_limit(api, question):
    response = api.get("/rules/search", query_string={"q": question})
    assert refused(response, 422) == "invalid_fields"
    assert "500" in response.json["detail"]


def searched(api, question, **query):
    return answered(api.get("/rules/search", query_string={"q": question, **query}))


def test_each_kind_of_case_has_its_own_fields_and_the_ruling_behind_it(api):
    for question, ruling_id, fields in [
        ("two fives", "count-once", {"kind": "hand", "cards": ["5", "5"], "points": 5}),
        (
            "on 30 with a llama left",
            "lama-points",
            {"kind": "hand", "cards": ["lama"], "points": 10, "total": 40, "ends_game": True},
        ),
        ("3 on a 5?", "play-card", {"kind": "play", "top": "5", "card": "3", "legal": False}),
        ("what fits on 6", "lama-order", {"kind": "follow", "top": "6", "playable": ["6", "lama"]}),
        ("I went out on 0", "no-tokens", {"kind": "out", "returned": 0, "total": 0}),
        ("is it over at 39", "game-end", {"kind": "finish", "ends_game": False}),
    ]:
        verdicts = set()
        for language in LANGUAGES:
            found = searched(api, question, lang=language)
            verdicts.add(found["case"].pop("verdict"))
            assert found["case"] == fields | {"edition": "classic"}
            assert (found["sure"], found["items"][0]["id"]) == (True, ruling_id)
        assert len(verdicts) == len(LANGUAGES)


def test_a_case_follows_the_edition_and_house_rules_asked_for(api):
    assert searched(api, "I went out on 25", edition="party")["case"]["returned"] == 20
    assert not searched(api, "is it over at 45", finish_at=50)["case"]["ends_game"]
    assert searched(api, "can a 4 go on a 3", edition="dice")["case"] is None


def test_in_a_game_a_name_stands_for_that_players_total(api, family, neighbours):
    game = family.play([(25, 3)], players=("Kari Nord", "Tom"), edition="party")["id"]
    question = "what does Kari return if she goes out?"
    case = searched(family.viewer, question, game=game)["case"]
    assert (case["returned"], case["total"]) == (20, 5)
    assert searched(family.viewer, "Tom gikk ut", game=game)["case"]["total"] == 2
    assert searched(family.viewer, question)["case"] is None
    refused(api.get(f"/rules/search?game={game}"), 401)
    refused(neighbours.host.get(f"/rules/search?game={game}"), 404)


def test_in_a_game_why_did_i_get_shows_the_last_hand_counted_out(family):
    game = family.play([(4, 2), ("3 3 5 lama", "1")], players=("Kari Nord", "Tom"))["id"]
    for question in ("why did I get 18?", "hvorfor fikk Kari så mange poeng", "warum 22?"):
        found = searched(family.viewer, question, game=game)
        (hand,) = found["last_hands"]
        assert (hand["name"], hand["round_number"], hand["points"]) == ("Kari Nord", 2, 18)
        assert hand["explanation"].startswith("3 + 5 + llama = 18; the second 3 is free")
        assert (found["case"]["points"], found["case"]["total"]) == (18, 22)
    nobodys = searched(family.viewer, "why did I get so many points", game=game)
    assert (len(nobodys["last_hands"]), nobodys["case"]) == (2, None)
    assert "last_hands" not in searched(family.viewer, "why did I get 18?")
