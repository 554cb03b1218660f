"""What is kept for speed agrees with the games, and pages cost the same number of queries."""

from random import Random
from urllib.request import ProxyHandler, Request, build_opener

from sqlalchemy import event, select

from lama_scorer.history import review
from lama_scorer.scorebook.derived import game_columns, seat_columns
from lama_scorer.scorebook.stored_game import StoredGame
from lama_scorer.storage.database import db
from lama_scorer.storage.models import GameRow, SeatRow
from tests.support.client import answered, hands
from tests.support.past import add_demo_games, ids_by_name, items, statistics


def every_figure(family):
    players = [f"/players/{player}/statistics" for player in ids_by_name(family).values()]
    paths = ["/leaderboard", "/leaderboard?year=2026", "/records", "/nights", *players]
    return {path: answered(family.viewer.get(path)) for path in paths}


def assert_rows_agree_with_a_replay(app):
    with app.app_context():
        for row in db.session.scalars(select(GameRow)):
            game = StoredGame(row)
            columns = game_columns(game.game, game.outcome)
            assert {name: getattr(row, name) for name in columns} == columns
            seats = select(SeatRow.__table__).filter_by(game_id=row.id).order_by(SeatRow.position)
            stored = [dict(seat) for seat in db.session.execute(seats).mappings()]
            assert stored == [{"game_id": row.id} | seat for seat in seat_columns(game.outcome)]


def some_change(chance, game, players):
    """A call that may well be refused, which must then change nothing."""
    here, seat = f"/games/{game['id']}", chance.choice(game["players"])["id"]
    seated = [p for p in game["players"] if p["presence"] == "seated"]
    fresh = {"hands": hands(game, *[chance.randint(1, 21) for _ in seated])}
    one, other = chance.sample(list(players.values()), 2)
    name = {"name": chance.choice(["Ada", "Ben", "Cy", "Di", "Eli", "Fay", "Gus"])}
    return chance.choice(
        [
            ("POST", f"{here}/rounds", fresh | {"number": len(game["rounds"]) + 1}),
            ("PUT", f"{here}/rounds/1", fresh),
            ("DELETE", f"{here}/rounds/1"),
            ("POST", f"{here}/{chance.choice(['stop', 'abandon', 'reopen', 'restore'])}"),
            ("DELETE", here),
            ("PATCH", here, {"started_at": f"{chance.choice([2025, 2026])}-02-01T20:00"}),
            ("PATCH", here, {"house_rules": {"finish_at": chance.randint(10, 25)}}),
            ("POST", f"{here}/players", name),
            ("POST", f"{here}/players/{seat}/leave"),
            ("PATCH", f"{here}/players/{seat}", name),
            ("DELETE", f"{here}/players/{seat}"),
            ("POST", f"{here}/changes/{game['version']}/revert"),
            ("POST", f"/players/{one}/merge", {"into": other}),
            ("PATCH", f"/players/{one}", name | {"guest": chance.random() < 0.3}),
        ]
    )


def test_after_any_change_stored_and_remembered_figures_equal_fresh_ones(app, family, past):
    chance, accepted = Random(6), 0
    for _ in range(50):
        games = items(family, "/games") + answered(family.host.get("/games?deleted=true"))["items"]
        response = family.host.call(*some_change(chance, chance.choice(games), ids_by_name(family)))
        assert response.status_code < 500
        if response.status_code < 300:
            accepted += 1
            assert_rows_agree_with_a_replay(app)
            remembered = every_figure(family)
            review.cached_parts.cache_clear()
            assert every_figure(family) == remembered
    assert accepted > 15


def test_a_correction_or_a_deletion_shows_at_once(family, past):
    game = past["points"]
    assert statistics(family, "Ada")["wins"] == 3
    answered(family.player.put(f"/games/{game['id']}/rounds/3", {"hands": hands(game, 1, 30)}))
    assert statistics(family, "Ada")["wins"] == 4
    assert items(family, "/records")[2]["value"] == 30
    answered(family.host.delete(f"/games/{game['id']}"))
    assert (statistics(family, "Ada")["games"], items(family, "/records")[2]["value"]) == (5, 23)


def test_a_game_in_play_leaves_the_figures_cached_and_a_result_does_not(family, past):
    statistics(family, "Ada")
    worked_out = review.cached_parts.cache_info().misses
    family.play([(1, 2)], [player["name"] for player in past["points"]["players"]])
    assert statistics(family, "Ada")["games"] == 6
    assert review.cached_parts.cache_info().misses == worked_out
    players = [{"name": "Ada", "total": 3}, {"name": "Zed", "total": 41}]
    answered(family.player.post("/results", {"players": players}), 201)
    assert statistics(family, "Ada")["games"] == 7


def test_a_change_made_by_another_process_shows_at_once(family, past, server):
    assert statistics(family, "Ada")["games"] == 6
    address = f"{server.url}/api/v1/games/{past['points']['id']}"
    request = Request(address, method="DELETE", headers=family.host.headers)
    build_opener(ProxyHandler({})).open(request).close()
    assert statistics(family, "Ada")["games"] == 5


def queries_per_page(app, group):
    player, night = items(group, "/leaderboard")[0]["player_id"], items(group, "/nights")[0]
    story = f"/games/{night['game_ids'][0]}/story"
    pages = ["/nights", f"/nights/{night['date']}", "/players", f"/players/{player}", story]
    calls = [*pages, "/leaderboard", "/records", f"/players/{player}/statistics"]
    with app.app_context():
        engine = db.engine
    statements, counts = [], []

    def note(*statement):
        statements.append(statement)

    event.listen(engine, "before_cursor_execute", note)
    for path in [*pages, "/leaderboard", *(f"/api/v1{call}" for call in calls)]:
        review.cached_parts.cache_clear()
        for _first_and_second_view in range(2):
            statements.clear()
            assert group.host.page(path).status_code == 200
            counts.append(len(statements))
    event.remove(engine, "before_cursor_execute", note)
    return counts


def test_the_number_of_queries_does_not_grow_with_the_history(app, family, neighbours):
    add_demo_games(app, family, 3)
    add_demo_games(app, neighbours, 90)
    assert queries_per_page(app, neighbours) == queries_per_page(app, family)
