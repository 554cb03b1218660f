import re
from html import unescape

import pytest

from tests.support.client import answered
from tests.support.past import add_demo_games, ids_by_name, items, play_to_20, poster_of, words

MARKUP = "</text><i>x</i>\"'"


def every_page(family):
    return [
        "/nights",
        "/players",
        "/leaderboard",
        "/leaderboard?year=2026&sort=rating",
        *(f"/nights/{night['date']}" for night in items(family, "/nights")),
        *(f"/players/{player}" for player in ids_by_name(family).values()),
        *(f"/games/{game['id']}/story" for game in items(family, "/games")),
    ]


@pytest.mark.parametrize("language", ["en", "nb", "de"])
def test_every_kind_of_game_and_player_has_a_page(family, past, language):
    family.start(["New", "Newer"])
    for path in every_page(family):
        assert "None" not in words(
            family.host, f"{path}{'&' if '?' in path else '?'}lang={language}"
        )


def test_an_empty_group_is_told_what_will_come(family):
    assert "Your first night is still to come" in words(family.viewer, "/nights")
    assert "The top spot is free" in words(family.viewer, "/leaderboard")
    assert "Nobody here yet" in words(family.viewer, "/players")


def test_a_players_page_shows_the_count_behind_every_rate(family, past):
    page = words(family.viewer, f"/players/{ids_by_name(family)['Ada']}")
    for figure in (
        "Win rate 50% 3 of 6 games",
        "Average final total 13.4 over 5 games",
        "Points per round 6.3 over 9 rounds",
        "Goes out 11% 1 of 9 rounds",
        "Caught with a llama 33% 2 of 6 hands",
        "Against Cy ahead 3 · level 0 · behind 1",
    ):
        assert figure in page


def test_a_story_gives_its_chart_as_text_too(family, past):
    page = words(family.viewer, f"/games/{past['comeback']['id']}/story")
    assert "After round Ada Ben Cy 0 0 0 0 1 16 0 3 2 6 11 13 3 7 15 20" in page
    assert "Finish line: 20" in page
    assert "The turning point: round 2 From then on, nobody was ahead of Ada." in page
    assert "Before that, Ada was 16 points behind." in page
    assert page.startswith("The story of the game")


def test_shared_winners_were_behind_together(family):
    game = play_to_20(family, "2026-03-06T20:00", [(5, 3, 1), (1, 3, 20)])
    page = words(family.viewer, f"/games/{game['id']}/story")
    assert "Before that, they were up to 4 points behind." in page


def test_only_a_finished_games_story_links_to_bg_stats(family, past):
    for name, is_linked in {"comeback": True, "active": False, "abandoned": False}.items():
        page = words(family.viewer, f"/games/{past[name]['id']}/story")
        assert ("Send to BG Stats" in page) == is_linked


def test_a_night_names_its_unfinished_games_apart(family, past):
    play_to_20(family, "2026-03-27T20:00", [])
    for path in ("/nights", "/nights/2026-03-20"):
        assert "1 game, 2 unfinished" in words(family.viewer, path)
    assert "1 unfinished game" in words(family.viewer, "/nights/2026-03-27")
    assert "unfinished" not in words(family.viewer, "/nights/2025-12-31")


def test_a_nights_stories_are_numbered_as_in_its_summary(family):
    play_to_20(family, "2026-03-06T19:00", [(1, 2, 3)])
    finished = play_to_20(family, "2026-03-06T20:00", [(1, 2, 30)])
    page = family.viewer.page("/nights/2026-03-06").text
    assert re.search(f'(?s){finished["id"]}/story".*?Ada won.*?Game 1 ·', page)
    assert "Game 1: Ada 1" in page


def test_a_rating_is_shown_only_after_ten_games(family):
    play_to_20(family, "2026-03-06T19:00", [(1, 2, 30)])
    ada, cy = (f"/players/{ids_by_name(family)[name]}" for name in ("Ada", "Cy"))
    for path in ("/leaderboard", "/leaderboard?sort=rating", ada):
        assert "rating" not in words(family.viewer, path).lower()
    for _game in range(9):
        play_to_20(family, "2026-03-06T20:00", [(1, 30)], ["Ada", "Ben"])
    assert "Show the ratings" in words(family.viewer, "/leaderboard")
    table = r"1 Ada 10 10 \d{4} 2 Ben 0 10 \d+ – Cy 0 1 –"
    assert re.search(table, words(family.viewer, "/leaderboard?sort=rating"))
    assert ["Rating" in words(family.viewer, path) for path in (ada, cy)] == [True, False]


def test_games_are_counted_by_player_only_if_they_differ(family):
    play_to_20(family, "2026-03-06T19:00", [(1, 2, 30)])
    night = "/nights/2026-03-06"
    assert "Wins Average 1 Ada 1 1.0 2 Ben 0 2.0 3 Cy 0 30.0" in words(family.viewer, night)
    assert poster_of(family.viewer, night)["heads"] == ["Wins", "Average"]
    play_to_20(family, "2026-03-06T20:00", [(1, 30)], ["Ada", "Ben"])
    assert "Wins Games Average 1 Ada 2 2 1.0" in words(family.viewer, night)
    assert poster_of(family.viewer, night)["heads"] == ["Wins", "Games", "Average"]


def test_a_game_that_never_turned_says_nothing_of_a_turning_point(family):
    game = play_to_20(family, "2026-03-06T19:00", [(1, 2, 10), (1, 2, 10)])
    assert "turning" not in words(family.viewer, f"/games/{game['id']}/story")


def test_a_picture_names_the_guest_that_it_leaves_out(family):
    play_to_20(family, "2026-03-06T19:00", [(1, 2, 30)])
    assert poster_of(family.viewer, "/leaderboard")["footnotes"] == []
    answered(family.player.patch(f"/players/{ids_by_name(family)['Cy']}", {"guest": True}))
    footnotes = poster_of(family.viewer, "/leaderboard")["footnotes"]
    assert footnotes == ["Cy played as a guest, and is not listed."]


def test_a_chosen_colour_shows_on_every_page_and_in_pictures(family):
    game = play_to_20(family, "2026-03-06T20:00", [(1, 2, 30)])
    ada = f"/players/{ids_by_name(family)['Ada']}"
    answered(family.player.patch(ada, {"colour": "teal"}))
    night, story = "/nights/2026-03-06", f"/games/{game['id']}/story"
    for path in ("/nights", night, story, "/leaderboard", "/club-night", ada):
        assert 'data-colour="teal">Ada' in family.player.page(path).text, path
    assert [row["colour"] for row in poster_of(family.viewer, night)["rows"]] == [
        "teal",
        None,
        None,
    ]


def test_a_leavers_total_is_marked(family, past):
    for path in ("/nights/2026-03-20", f"/games/{past['dice']['id']}/story"):
        assert "Di (has left) 0" in words(family.viewer, path)


def test_typed_markup_stays_text_in_pages_and_charts(family):
    for day in ("2026-03-06", "2026-03-07"):
        rounds = [(5, 1, 2), (1, 30, 9)]
        play_to_20(family, f"{day}T20:00", rounds, [MARKUP, "<i>", "B"], location=MARKUP)
    notes = dict.fromkeys(["title", "place", "note"], f"</textarea>{MARKUP}")
    answered(family.player.patch("/nights/2026-03-06", notes))
    for path in every_page(family):
        assert "<i>" not in family.host.page(path).text
        assert MARKUP in words(family.host, path)


def test_earlier_nights_keep_the_filter(app, family):
    add_demo_games(app, family, 80)
    path, seen = "/nights?edition=classic&year=&since=", []
    while path:
        page = family.viewer.page(path).text
        seen += re.findall(r'href="/nights/([\d-]+)', page)
        path = unescape("".join(re.findall(r'href="([^"]*cursor[^"]*)"', page)))
    assert seen == [night["date"] for night in items(family, "/nights?edition=classic&limit=100")]
    assert len(seen) > 20


def test_an_unusable_filter_is_explained(family):
    for query in ("year=x", "year=0", "edition=chess", "since=today", "player_id=%00"):
        response = family.viewer.page(f"/nights?{query}")
        assert (response.status_code, "cannot be used" in response.text) == (422, True)


def test_a_page_offers_only_what_its_key_may_do(family):
    page = f"/players/{family.start()['players'][0]['id']}"
    offers = [
        ("Rename" in words(api, page), "Merge" in words(api, page))
        for api in (family.viewer, family.player, family.host)
    ]
    assert offers == [(False, False), (True, False), (True, True)]
