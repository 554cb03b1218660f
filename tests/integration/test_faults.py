"""The server killed in mid-write, a full disk, a locked database, a PostgreSQL restart."""

import itertools
import os
import random
import shlex
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Event

import pytest
import requests
from sqlalchemy import NullPool, create_engine, text

from lama_scorer.config import load_settings
from tests.support.client import answered, hands, refused, totals


def post_round(server, family, game, number):
    """The first two players take turns to go out, so the game goes on and on."""
    written = (1, 0) if number % 2 else (0, 1)
    return requests.post(
        f"{server.url}/api/v1/games/{game['id']}/rounds",
        json={"number": number, "hands": hands(game, *written)},
        headers=family.player.headers,
        timeout=30,
    )


def test_no_acknowledged_round_is_lost_when_the_server_is_killed_in_mid_write(server, family):
    pauses = random.Random(20)

    def save_until_killed(game, is_saving):
        acknowledged = 0
        with suppress(requests.RequestException):
            for number in itertools.count(1):
                assert post_round(server, family, game, number).status_code == 201
                acknowledged = number
                is_saving.set()
        return acknowledged

    for kill in range(20):
        if kill:
            server.start()
        games, is_saving = [family.start() for _ in range(3)], Event()
        with ThreadPoolExecutor(len(games)) as pool:
            savers = [pool.submit(save_until_killed, game, is_saving) for game in games]
            is_saving.wait(30)
            time.sleep(pauses.uniform(0, 0.1))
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
    assert totals(family.read(game)) == [1, 0]
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, unlimited)
    assert post_round(server, family, game, 2).status_code == 201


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


@pytest.mark.postgres_only
@pytest.mark.postgres_restart
def test_service_resumes_by_itself_after_a_postgresql_restart(server, family):
    control = shlex.split(os.environ.get("LAMA_TEST_PG_CTL", ""))
    if not control:
        pytest.skip("LAMA_TEST_PG_CTL does not name a pg_ctl command for the test server.")
    game = family.start()
    assert post_round(server, family, game, 1).status_code == 201
    subprocess.run([*control, "stop", "--mode=immediate"], check=True, stdout=subprocess.DEVNULL)
    try:
        assert post_round(server, family, game, 2).json()["code"] == "storage_unavailable"
        page = requests.get(f"{server.url}/", headers=family.player.headers, timeout=30)
        assert (page.status_code, "Try again" in page.text) == (503, True)
    finally:
        subprocess.run([*control, "start"], check=True, stdout=subprocess.DEVNULL)
    assert len(post_round(server, family, game, 2).json()["rounds"]) == 2
