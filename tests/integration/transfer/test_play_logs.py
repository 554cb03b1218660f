"""BG Stats and BoardGameGeek."""

import json
from urllib.parse import parse_qs, urlsplit

from tests.support.client import answered, refused, winners
from tests.support.transfer import SAMPLES, exported, imported, previewed, results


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


def test_a_play_that_was_also_scored_here_is_pointed_out(family):
    family.play([(22, 1), (22, 1)], started_at="2026-03-06T21:00:00")
    (warning,) = previewed(family, log("44", "2", uuid="X"))["warnings"]
    assert "same players and totals" in warning["reason"]


def test_a_finished_game_links_to_bg_stats(family):
    details = {"started_at": "2026-03-06T19:00:00", "location": "A&B #1", "edition": "party"}
    game = family.play([(40, 1)], ["Sølvi", "Åse"], **details)
    url = answered(family.viewer.get(f"/games/{game['id']}/bgstats"))["url"]
    assert family.viewer.page(f"/games/{game['id']}/bgstats").location == url
    assert url.startswith("https://app.bgstatsapp.com/createPlay.html?data=")
    play = json.loads(parse_qs(urlsplit(url).query)["data"][0])
    assert (play["playDate"], play["location"]) == ("2026-03-06 18:00:00", "A&B #1")
    assert (play["game"]["bggId"], play["game"]["highestWins"]) == (313473, False)
    scores = [(p["name"], p["score"], p["rank"], p["winner"]) for p in play["players"]]
    assert scores == [("Sølvi", 40, 2, False), ("Åse", 1, 1, True)]
    unfinished = family.viewer.get(f"/games/{family.start()['id']}/bgstats")
    assert refused(unfinished, 409) == "game_not_finished"
