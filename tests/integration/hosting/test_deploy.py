"""The files in deploy/. No container is run: .ci/installed follows the Dockerfile's steps."""

import json
import shutil
import subprocess

import pytest
import requests

from lama_scorer.config import load_settings
from tests.support.server import ROOT, process_environment, wait_until

pytestmark = pytest.mark.sqlite_only
needs_compose = pytest.mark.skipif(not shutil.which("docker-compose"), reason="Needs Compose.")


def compose_config(**variables):
    command = ["docker-compose", "--env-file", "/dev/null", "config", "--format", "json"]
    environ = process_environment(variables)
    return subprocess.run(command, cwd=ROOT / "deploy", env=environ, capture_output=True, text=True)


@needs_compose
def test_a_domain_is_all_that_compose_needs_and_only_caddy_is_exposed(environ):
    services = json.loads(compose_config(LAMA_DOMAIN="lama.example.org").stdout)["services"]
    app, caddy = services["app"], services["caddy"]
    settings = load_settings(environ | app["environment"])
    assert (settings.public_url, settings.trusted_proxies) == ("https://lama.example.org", 1)
    assert (settings.open_signup, "ports" in app) == (False, False)
    assert (ROOT / app["build"]["context"] / app["build"]["dockerfile"]).is_file()
    assert caddy["environment"] == {"LAMA_DOMAIN": "lama.example.org", "LAMA_APP": "app:8040"}


@needs_compose
def test_without_a_domain_compose_says_where_to_write_it():
    refusal = compose_config()
    assert (refusal.returncode, "deploy/.env" in refusal.stderr) == (1, True)


@pytest.mark.parametrize("https", ["localhost"], indirect=True)
def test_behind_caddy_links_cookies_and_writes_are_right_and_no_key_is_logged(
    https, server, family
):
    key = family.keys["player"]
    link = f"{https.url}/join/{key}"
    with requests.Session() as phone:
        phone.verify, phone.trust_env = str(https.authority), False
        home = phone.get(link)
        assert (home.url, home.status_code) == (f"{https.url}/", 200)
        assert [cookie.secure for cookie in phone.cookies] == [True]
        assert phone.get(f"{https.url}/api/v1/group").json()["links"]["player"] == link
        body, origin = {"players": ["A", "B"]}, {"Origin": https.url}
        assert phone.post(f"{https.url}/api/v1/games", json=body, headers=origin).ok
        server.kill()
        assert phone.get(link, headers={"Referer": link}).status_code == 502
    wait_until(lambda: "connection refused" in https.log_path.read_text())
    assert key not in https.log_path.read_text()
