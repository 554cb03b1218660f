"""The server killed in mid-write, files that may not grow, a locked database, too large a body."""

import itertools
import json
import random
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from http.client import HTTPConnection
from threading import Semaphore

import pytest
import requests
from sqlalchemy import NullPool, create_engine, text

from lama_scorer.config import MAX_UPLOAD_BYTES, load_settings
from tests.support.client import answered, hands, refused, totals
from tests.support.server import post_round


def test_no_acknowledged_round_is_lost_when_the_server_is_killed_in_mid_write(server, family):
    chance = random.Random(20)

    def save_until_killed(game, saves):
        acknowledged = 0
        with suppress(requests.RequestException):
            for number in itertools.count(1):
                assert post_round(server, family, game, number).status_code == 201
                acknowledged = number
                saves.release()
        return acknowledged

    for kill in range(10):
        if kill:
            server.start()
        games, saves = [family.start() for _ in range(3)], Semaphore(0)
        with ThreadPoolExecutor(len(games)) as pool:
            savers = [pool.submit(save_until_killed, game, saves) for game in games]
            for _ in range(chance.randint(1, 12)):  # the other two tables are then in mid-write
                assert saves.acquire(timeout=30)
            server.kill()
        for game, saver in zip(games, savers, strict=True):
            stored = family.read(game)
            record = answered(family.viewer.get(f"/games/{game['id']}/changes?limit=100"))["items"]
            assert len(stored["rounds"]) - saver.result() in (0, 1)
            assert all(len(scored["hands"]) == 2 for scored in stored["rounds"])
            assert len(record) == len(stored["rounds"]) == stored["version"] - 1


@pytest.mark.sqlite_only
@pytest.mark.skipif(sys.platform != "linux", reason="Needs Linux's prlimit.")
def test_a_disk_that_takes_no_more_gives_503_until_there_is_room(server, family):
    import resource

    game = family.start()
    assert post_round(server, family, game, 1).status_code == 201
    unlimited = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (1, unlimited[1]))
    response = post_round(server, family, game, 2)
    assert (response.status_code, response.json()["code"]) == (503, "storage_unavailable")
    assert "disk is full" in response.json()["detail"]
    assert totals(family.read(game)) == [1, 0]
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, unlimited)
    assert post_round(server, family, game, 2).status_code == 201


@pytest.mark.sqlite_only
def test_a_body_over_the_limit_is_refused_before_it_is_sent(server, family):
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=30)) as connection:
        headers = {"Content-Length": MAX_UPLOAD_BYTES + 1, "Accept-Language": "de"}
        connection.request("POST", "/api/v1/imports", headers=headers)
        answer = connection.getresponse()
        problem = json.load(answer)
    assert (answer.status, answer.headers["Content-Type"]) == (413, "application/problem+json")
    in_app = family.player.post("/games", data=bytes(100_000), headers={"Accept-Language": "de"})
    assert problem == in_app.json
    largest = requests.post(f"{server.url}/api/v1/imports", data=bytes(MAX_UPLOAD_BYTES))
    assert largest.json()["code"] == "key_missing"


def test_a_locked_database_gives_503_and_can_still_be_read(environ, family):
    game = family.start()
    path, body = f"/games/{game['id']}/rounds", {"number": 1, "hands": hands(game, 1, 2)}
    engine = create_engine(load_settings(environ).database_url, poolclass=NullPool)
    is_sqlite = engine.dialect.name == "sqlite"
    with engine.connect() as other:
        other.execute(text("BEGIN IMMEDIATE" if is_sqlite else "LOCK games IN EXCLUSIVE MODE"))
        response = family.player.post(path, body)
        assert refused(response, 503) == "storage_unavailable"
        assert response.headers["Retry-After"]
        assert family.read(game) == game
    answered(family.player.post(path, body), 201)
