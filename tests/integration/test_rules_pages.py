import re

from lama_scorer.referee.rulings import RULINGS
from tests.support.client import Api

PAGES = ["", "/check-play", "/check-hand", "/how-to-play", *(f"/{name}" for name in RULINGS)]


def text_of(api, path):
    response = api.page(path)
    assert response.status_code == 200
    return response.text


def test_every_page_opens_without_a_key_and_shows_cards(app):
    for page in PAGES:
        assert re.search('class="(card|checker)', text_of(Api(app), f"/rules{page}"))
    assert Api(app).page("/rules/no-such-ruling").status_code == 404


def test_an_unrelated_or_overlong_question_gets_the_topics(app):
    for question, notice in {"best pizza": "no ruling on that", "\ufdfa" * 30: "too long"}.items():
        page = text_of(Api(app), f"/rules?q={question}")
        assert notice in page
        assert all(f'href="/rules/{name}"' in page for name in RULINGS)


def test_markup_in_a_question_stays_text(app):
    assert "<script>x" not in text_of(Api(app), '/rules?q="><script>x</script>')


def test_every_link_and_form_remembers_the_game(family):
    for edition in ("party", "dice"):
        game = family.start(edition=edition)["id"]
        for path in PAGES:
            page = text_of(family.viewer, f"/rules{path}?game={game}&q=llama")
            links = re.findall(r'href="(/rules[^"]*)"', page)
            assert links
            assert all(f"?game={game}" in link for link in links)
            assert page.count('role="search"') == page.count(f'name="game" value="{game}"')
            assert f'href="/games/{game}">Back to the game' in page


def test_a_games_house_rules_reach_rulings_checkers_and_the_lesson(family):
    house_rules = {"finish_at": 55, "pink_adds_to_lamas": True}
    game = family.start(edition="party", house_rules=house_rules)["id"]
    assert "reaches 55 points" in text_of(family.viewer, f"/rules/game-end?game={game}")
    assert "Play on to 55" in text_of(family.viewer, f"/rules/how-to-play?game={game}")
    hand = f"/rules?game={game}&q=a llama and a pink llama"
    assert ">30 points." in text_of(family.viewer, hand)


def test_a_game_that_the_phone_may_not_see_is_ignored(app, family, neighbours):
    game = family.start(house_rules={"finish_at": 55})["id"]
    for api, named in [(Api(app), game), (neighbours.host, game), (family.host, "%00")]:
        page = text_of(api, f"/rules/game-end?game={named}")
        assert "reaches 40 points" in page
        assert "Back to the game" not in page


def first_verdict(page):
    return re.search(r'class="verdict[^>]*>([^<]*)', page)[1]


def test_the_page_leads_with_the_verdict_on_the_case(app):
    for question, verdict in {
        "I have 2 2 5 and a llama, how many points": "17 points.",
        "Can I put a 3 on a 5?": "3 does not go on 5.",
        "is it wrong to put a 4 on a 3?": "4 goes on 3.",
        "I was on 13 and went out": "Return 10 points.",
        "dad has 40, is it over": "A total of 40 ends the game, as 40 is enough.",
    }.items():
        assert first_verdict(text_of(Api(app), f"/rules?q={question}")) == verdict


def test_cards_that_are_not_worked_out_get_the_checker_and_no_verdict(app):
    for question in ("I have a 4, a 6 and a wotsit", "I already quit, can I play my 5 on the 4"):
        page = text_of(Api(app), f"/rules?q={question}")
        assert 'data-mode="unsettled"' in page
        assert not re.search('class="(verdict|nearest best)', page)


def test_an_answer_has_three_rulings_and_a_way_to_write_down_a_decision(family):
    for question, opened in {"may I draw even if a card fits": 1, "3 3 6 points?": 0}.items():
        page = text_of(family.player, f"/rules?q={question}")
        assert (page.count('class="nearest'), page.count('class="nearest best')) == (3, opened)
        assert "Write down what you decide" in page


def test_in_dice_a_ruling_from_the_card_game_says_so(family):
    game = family.start(edition="dice")["id"]
    page = text_of(family.viewer, f"/rules?game={game}&q=may I look through the discards")
    assert "another edition" in re.search(r"<article.*?</article>", page, re.DOTALL)[0]


def test_how_to_play_mentions_party_and_dice(app):
    page = text_of(Api(app), "/rules/how-to-play")
    assert "Party Edition" in page
    assert "L.A.M.A. Dice" in page


def test_a_slip_links_to_the_screen_that_puts_it_right(family):
    game = family.start()["id"]
    for ruling_id, screen in [
        ("miscounted", ""),
        ("played-past-finish", "/changes"),
        ("late-or-leaving", "/options"),
    ]:
        article = text_of(family.player, f"/rules/{ruling_id}?game={game}").split("</article>")[0]
        assert f'href="/games/{game}{screen}"' in article
