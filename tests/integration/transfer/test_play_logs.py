"""BG Stats and BoardGameGeek."""

import json
from dataclasses import replace
from urllib.parse import parse_qs, urlsplit

from lama_scorer.scoring import CLASSIC, EDITIONS
from tests.support.client import Household, answered, hands, refused, winners
from tests.support.transfer import SAMPLES, exported, imported, previewed, questions, results


def log(*scores, game=None, winner=None, players=(1, 2, 3), **play):
    seats = [
        {"playerRefId": player, "score": score, "winner": player == winner}
        for player, score in zip(players, scores, strict=False)
    ]
    return {
        "games": [{"id": 1, **(game or {"bggId": 266083})}],
        "players": [{"id": 1, "name": "A"}, {"id": 2, "name": "B"}, {"id": 3, "isAnonymous": True}],
        "plays": [
            {"gameRefId": 1, "playDate": "2026-03-06 19:00:00", "playerScores": seats} | play
        ],
    }


def page(*plays, total=None):
    """Each play is an id and its seats, as (name, score) or (name, score, username)."""
    written = "".join(
        f'<play id="{number}" date="2026-03-06"><item objectid="266083"/><players>'
        + "".join(
            f'<player name="{name}" score="{score}" username="{"".join(account)}"/>'
            for name, score, *account in seats
        )
        + "</players></play>"
        for number, *seats in plays
    )
    root = f'<plays username="x" total="{total or len(plays)}">'
    return f'<?xml version="1.0" encoding="utf-8"?>{root}{written}</plays>'


def play(number):
    return number, ("A", number), ("B", 44)


def test_pages_pasted_one_after_another_are_one_log(family):
    pages = [page(play(1), play(2), total=3), page(play(2), play(3), total=3)]
    for glue in ("", "\r\n\ufeff", "\nPage 2:\n"):
        report = previewed(family, glue.join(pages))
        assert [totals["A"] for totals in results(report)] == [1, 2, 3]
        assert (report["duplicates"], report["warnings"]) == (1, [])


def test_a_log_with_pages_missing_says_so(family):
    (warning,) = previewed(family, page(play(1), play(2), total=355))["warnings"]
    assert "only 2 of the log’s 355 plays" in warning["reason"]


def test_namesakes_are_numbered_alike_in_every_play(family):
    first = 1, ("R.", -45, "rut"), ("R. 2", -30), ("r.", -6, "rolf")
    report = previewed(family, page(first, (2, *first[:0:-1])))
    assert results(report) == [{"R.": 45, "R. 2": 30, "r. 3": 6}] * 2
    assert "one comes in as r. 3" in report["warnings"][0]["reason"]
    strangers = previewed(family, page((1, ("R.", 45), ("R.", 6))))
    assert results(strangers) == [{"R.": 45, "R. 2": 6}]


def test_a_play_in_both_logs_counts_once(family, neighbours):
    files = [log("7", "44", uuid="X", bggId=7), page(play(7))]
    assert [imported(family, file)["imported"] for file in files] == [1, 0]
    assert [imported(neighbours, file)["imported"] for file in files[::-1]] == [1, 0]
    assert json.loads(exported(neighbours, "bgsplay"))["plays"][0]["bggId"] == 7


def test_plays_of_one_log_stay_apart_whatever_their_bgg_ids(family):
    for bgg_id in (0, 7):
        file = log("7", "44", uuid="X", bggId=bgg_id)
        file["plays"].append(file["plays"][0] | {"uuid": "Y"})
        assert previewed(family, file)["imported"] == 2


def test_an_evening_in_los_angeles_keeps_its_date_in_bg_stats(app):
    west = Household(app, "West", "America/Los_Angeles")
    game = west.play([(22, 1), (22, 1)], started_at="2026-03-06T19:00:00")
    url = answered(west.viewer.get(f"/games/{game['id']}/bgstats"))["url"]
    linked = json.loads(parse_qs(urlsplit(url).query)["data"][0])
    response = west.player.get("/export?format=bgsplay")
    file = json.loads(response.data)
    assert linked["playDate"] == file["plays"][0]["playDate"] == "2026-03-06 19:00:00"
    assert file["userInfo"]["meRefId"] in [player["id"] for player in file["players"]]
    assert response.mimetype == "application/octet-stream"


def test_a_new_edition_goes_out_and_comes_back_in_every_format(family, neighbours, monkeypatch):
    monkeypatch.setitem(EDITIONS, "moon", replace(CLASSIC, id="moon", name="Moon"))
    (game,) = imported(family, log("1", "44", game={"name": "L.A.M.A. Moon"}))["games"]
    assert "Moon" in answered(family.viewer.get(f"/games/{game['id']}/bgstats"))["url"]
    for file_format in ("bgsplay", "csv"):
        (found,) = previewed(neighbours, exported(family, file_format))["games"]
        assert found["edition"] == "moon"


def test_scores_are_numbers_or_sums_and_nothing_else(family):
    for score, total in {"12+9": 21, "27+": 27, " 30 - 10 + 1": 21, 7: 7, "7.0": 7}.items():
        assert results(previewed(family, log(score, "44"))) == [{"A": total, "B": 44}]
    for score in ("2*3", "9**9**9", "__import__('os')", "1e3", "7.5", "1+" * 500, "-4", True, [4]):
        report = previewed(family, log(score, "44"))
        assert (report["imported"], len(report["skipped"])) == (0, 1), score


def test_a_game_is_matched_by_its_id_and_by_name_only_without_one(family):
    for game, editions in [
        ({"bggId": 313473, "name": "Anything"}, ["party"]),
        ({"bggId": "325853"}, ["dice"]),
        ({"bggId": 0, "name": "L.L.A.M.A."}, ["classic"]),
        ({"name": "LAMA Dice"}, ["dice"]),
        ({"name": "Llamaland"}, []),
        ({"bggId": 5, "name": "Lama"}, []),
    ]:
        report = previewed(family, log("1", "44", game=game))
        assert [game["edition"] for game in report["games"]] == editions
        assert (report["other_games"], report["skipped"]) == (1 - len(editions), [])


def test_the_anonymous_player_can_sit_twice_as_guests(family):
    report = imported(family, log("1", "44", "9", players=(1, 3, 3)))
    assert results(report) == [{"A": 1, "Anonymous": 44, "Anonymous 2": 9}]
    assert [p["guest"] for p in json.loads(exported(family))["players"]] == [False, True, True]


def test_without_every_score_the_marked_winner_counts(family):
    for scores in [("0", "0"), ("3", None), ("", "")]:
        assert winners(previewed(family, log(*scores, winner=2))["games"][0]) == ["B"]
        assert len(previewed(family, log(*scores))["skipped"]) == 1


def test_ignored_incomplete_and_dangling_plays_are_skipped(family):
    incomplete = (
        (SAMPLES / "bgg.xml").read_text("utf-8").replace('incomplete="0"', 'incomplete="1"')
    )
    for file in (log("1", "44", ignored=True), log("1", "44", players=(1, 9)), incomplete):
        report = previewed(family, file)
        assert report["imported"] == 0
        assert report["skipped"]


def test_a_play_is_known_by_its_uuid_else_by_its_content(family):
    assert imported(family, log("1", "44", uuid="X"))["imported"] == 1
    assert imported(family, log("2", "45", uuid="X"))["duplicates"] == 1
    assert imported(family, log("3", "46"))["imported"] == 1
    assert imported(family, log("3", "46"))["duplicates"] == 1


def test_a_play_that_was_also_scored_here_is_asked_about(family):
    family.play([(22, 1), (22, 1)], started_at="2026-03-06T21:00:00")
    (question,) = questions(family, log("44", "2", uuid="X"))
    assert (len(question["before"]["rounds"]), question["proposal"]) == (2, "keep")
    assert imported(family, log("44", "2", uuid="X"))["duplicates"] == 1
    assert imported(family, log("44", "2", uuid="X"), accept="false")["duplicates"] == 1


def test_bg_stats_is_told_how_long_a_game_took(family):
    game = family.start(started_at="2026-03-06T19:00:00")
    for number, minute in ((1, 10), (2, 25)):
        body = {
            "number": number,
            "hands": hands(game, 22, 1),
            "played_at": f"2026-03-06T19:{minute}",
        }
        answered(family.player.post(f"/games/{game['id']}/rounds", body), 201)
    url = answered(family.viewer.get(f"/games/{game['id']}/bgstats"))["url"]
    in_link = json.loads(parse_qs(urlsplit(url).query)["data"][0])
    (in_file,) = json.loads(exported(family, "bgsplay"))["plays"]
    assert (in_link["durationMin"], in_file["durationMin"]) == (25, 25)


def test_a_finished_game_links_to_bg_stats(family):
    details = {"started_at": "2026-03-06T19:00:00", "location": "A&B #1", "edition": "party"}
    game = family.play([(40, 1)], ["Sølvi", "Åse"], **details)
    url = answered(family.viewer.get(f"/games/{game['id']}/bgstats"))["url"]
    assert url.startswith("https://app.bgstatsapp.com/createPlay.html?data=")
    play = json.loads(parse_qs(urlsplit(url).query)["data"][0])
    assert (play["playDate"], play["location"]) == ("2026-03-06 19:00:00", "A&B #1")
    assert (play["game"]["bggId"], play["game"]["highestWins"]) == (313473, False)
    scores = [(p["name"], p["score"], p["rank"], p["winner"]) for p in play["players"]]
    assert scores == [("Sølvi", 40, 2, False), ("Åse", 1, 1, True)]
    unfinished = family.viewer.get(f"/games/{family.start()['id']}/bgstats")
    assert refused(unfinished, 409) == "game_not_finished"
