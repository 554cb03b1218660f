"""The set-up in docs/hosting.md: gunicorn's workers, several servers, and nginx with TLS."""

import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
import requests

from tests.support.client import hands, totals
from tests.support.docs import code_block
from tests.support.server import WithWorkers, health, post_round, wait_until

from .sqlite_files import query

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="gunicorn needs Unix.")
needs_nginx = pytest.mark.skipif(
    not (shutil.which("nginx") and shutil.which("openssl")), reason="Needs nginx."
)


class Gunicorn(WithWorkers):
    def command(self):
        line = re.search("^ExecStart=\\S+ (.*)", code_block("hosting.md", "ini"), re.MULTILINE)[1]
        arguments = line.replace(":8040", f":{self.port}").split()
        return [sys.executable, "-m", "gunicorn", *arguments, "--access-logfile=-"]


class Nginx(WithWorkers):
    def __init__(self, folder, backend, block):
        super().__init__({}, folder / "nginx.log")
        self.folder, self.certificate = folder, str(folder / "fullchain.pem")
        request = "req -x509 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
        files = ["-keyout", folder / "privkey.pem", "-out", self.certificate]
        subprocess.run(["openssl", *request.split(), *files], check=True, capture_output=True)
        block = block.replace("listen 443", f"listen 127.0.0.1:{self.port}")
        block = block.replace(":8040", f":{backend.port}").replace("/etc/lama-scorer", str(folder))
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        scratch = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
        (folder / "nginx.conf").write_text(
            f"daemon off; pid {folder}/pid; events {{}} "
            f"http {{ access_log {self.log_path}; {scratch}\n{block} }}"
        )

    def command(self):
        return ["nginx", "-e", self.log_path, "-c", self.folder / "nginx.conf"]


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


@pytest.mark.sqlite_only
def test_gunicorn_backs_up_while_it_runs_and_when_it_stops(environ, family, database, tmp_path):
    game = family.start()
    with Gunicorn(environ, tmp_path / "log") as server:
        assert health(server).ok
        wait_until(lambda: list(database.parent.glob("backups/*daily*")))
        assert post_round(server, family, game, 1).ok
    newest = max(database.parent.glob("backups/*daily*"))
    assert query(newest, "SELECT round_count FROM games") == [(1,)]


@pytest.mark.sqlite_only
def test_no_spelling_of_a_link_gets_its_key_into_gunicorns_log(environ, family, tmp_path):
    key = family.keys["host"]
    paths = ["//join//{}", "/JOIN/{}", "/join%2F{}", "/join/%20{}.", "/{}", "/join?link={}"]
    with Gunicorn(environ, tmp_path / "log") as server:
        for path in paths:
            link = server.url + path.format(key)
            requests.get(link, headers={"Referer": link}, allow_redirects=False)
        requests.get(f"{server.url}/api/v1/games/{'0123456789abcdef' * 2}")
    log = server.log_path.read_text()
    assert (log.count('"GET '), key in log) == (len(paths) + 1, False)
    assert "0123456789abcdef" * 2 in log


@needs_nginx
@pytest.mark.sqlite_only
def test_behind_nginx_with_tls_links_cookies_and_writes_are_right(environ, family, tmp_path):
    key = family.keys["player"]
    with (
        Gunicorn(environ | {"LAMA_TRUSTED_PROXIES": "1"}, tmp_path / "gunicorn.log") as backend,
        Nginx(tmp_path, backend, code_block("hosting.md", "nginx")) as proxy,
        requests.Session() as phone,
    ):
        phone.verify, phone.trust_env = proxy.certificate, False
        origin = f"https://127.0.0.1:{proxy.port}"
        home = phone.get(f"{origin}/join/{key}")
        assert (home.url, home.status_code) == (f"{origin}/", 200)
        assert [cookie.secure for cookie in phone.cookies] == [True]
        link = phone.get(f"{origin}/api/v1/group").json()["links"]["player"]
        assert re.fullmatch(f"https://[^/]+:{proxy.port}/join/{key}", link)
        body = {"players": ["A", "B"]}
        assert phone.post(f"{origin}/api/v1/games", json=body, headers={"Origin": origin}).ok
    assert "/api/v1/games" in proxy.log_path.read_text()
    assert key not in proxy.log_path.read_text()


@needs_nginx
@pytest.mark.sqlite_only
def test_behind_a_bare_proxy_the_refusal_names_the_setting_that_mends_it(server, family, tmp_path):
    bare = "server { listen 443; location / { proxy_pass http://127.0.0.1:8040; } }"
    with Nginx(tmp_path, server, bare) as proxy, requests.Session() as phone:
        phone.headers["Origin"] = proxy.url
        phone.get(f"{proxy.url}/join/{family.keys['player']}")
        refusal = phone.post(f"{proxy.url}/api/v1/games", json={"players": ["A", "B"]})
        assert (refusal.status_code, refusal.json()["code"]) == (403, "foreign_origin")
        assert "LAMA_PUBLIC_URL" in refusal.json()["detail"]
        server.kill()
        server.environ = server.environ | {"LAMA_PUBLIC_URL": proxy.url}
        server.start()
        assert phone.post(f"{proxy.url}/api/v1/games", json={"players": ["A", "B"]}).ok
