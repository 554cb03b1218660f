"""Several workers, and several servers, on one database."""

import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
import requests

from tests.support.client import hands, totals
from tests.support.server import Server

pytest.importorskip("gunicorn", reason="gunicorn does not run on Windows.")


class Gunicorn(Server):
    def command(self):
        options = ["--workers=2", "--threads=4", "--access-logfile=-", "--no-control-socket"]
        return [
            sys.executable,
            "-m",
            "gunicorn",
            f"--bind=127.0.0.1:{self.port}",
            *options,
            "wsgi:app",
        ]

    def kill(self):
        self.process.terminate()  # so that it takes its workers along
        self.process.wait()


def test_servers_share_phones_and_store_a_raced_round_once(environ, family, tmp_path):
    log = tmp_path / "gunicorn.log"
    game = family.start()
    body = {"number": 1, "hands": hands(game, 3, 4)}
    with Gunicorn(environ, log) as first, Gunicorn(environ, log) as second:
        joined = requests.get(f"{first.url}/join/{family.keys['player']}", allow_redirects=False)

        def save(server):
            url = f"{server.url}/api/v1/games/{game['id']}/rounds"
            return requests.post(url, json=body, cookies=joined.cookies).status_code

        with ThreadPoolExecutor(8) as pool:
            assert sorted(pool.map(save, [first, second] * 4)) == [200] * 7 + [201]
    assert totals(family.read(game)) == [3, 4]
    assert "GET /join/[key]" in log.read_text()
    assert family.keys["player"] not in log.read_text()
