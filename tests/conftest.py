"""Every test gets a database of its own, made by the real migrations, and real keys.

`make test` leaves out the tests that are marked `slow`, and `make test-all` runs them too. With
LAMA_TEST_POSTGRES set to a server's URL, only the tests of what can differ on PostgreSQL run, and
their databases are there. A test gets these markers from its folder, or from its own decorators.
"""

import gc
import os
import shutil
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from lama_scorer.app import create_app
from lama_scorer.config import load_settings
from lama_scorer.storage.database import db
from tests.support.caddy import Caddy
from tests.support.client import Household
from tests.support.databases import migrated_template, new_database
from tests.support.postgres import POSTGRES
from tests.support.server import WarmServer
from tests.support.warm import share_compiled_templates

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

TESTS = Path(__file__).parent
MARKERS = {
    "slow": "left out of `make test`, like every test that asks for the `server` fixture",
    "quick": "part of `make test`, although its folder or its fixtures would make it slow",
    "postgres_too": "repeated on PostgreSQL, where locks, types, ordering or SQL can differ",
    "postgres_only": "about a PostgreSQL server",
    "sqlite_only": "about SQLite's files",
}
FOLDER_MARKERS = {
    "browser": ["slow"],
    "other_browsers": ["slow"],
    "integration/history": ["postgres_too"],
    "integration/hosting": ["slow", "postgres_too"],
}


def pytest_configure(config):
    for name, meaning in MARKERS.items():
        config.addinivalue_line("markers", f"{name}: {meaning}")


@pytest.hookimpl(tryfirst=True)  # The option -m must see the markers that are added here.
def pytest_collection_modifyitems(items):
    for item in items:
        markers = {"slow"} if "server" in item.fixturenames else set()
        for folder, names in FOLDER_MARKERS.items():
            if item.path.is_relative_to(TESTS / folder):
                markers.update(names)
        if item.get_closest_marker("quick"):
            markers.discard("slow")
        for name in markers:
            item.add_marker(name)
    items[:] = filter(_suits_the_database, items)


def _suits_the_database(item):
    markers = {marker.name for marker in item.iter_markers()}
    if not POSTGRES:
        return "postgres_only" not in markers
    can_differ = markers & {"postgres_too", "postgres_only"} and "environ" in item.fixturenames
    return can_differ and "sqlite_only" not in markers


def pytest_collection_finish():
    gc.freeze()  # Otherwise the collector goes through every library again after each app.


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"In CI a skip fails: {report.longrepr}"
    return report


@pytest.fixture(scope="session")
def template(tmp_path_factory):
    share_compiled_templates(tmp_path_factory.mktemp("jinja"))
    with migrated_template(tmp_path_factory.mktemp("template")) as url:
        yield url


@pytest.fixture
def environ(request, template, tmp_path):
    """The LAMA_* settings of this test. Change them before asking for `app` or `server`.

    For a test without `app`, the database is not migrated yet.
    """
    is_migrated = "app" in request.fixturenames
    with new_database(tmp_path / "data", template if is_migrated else None) as variables:
        yield variables


@pytest.fixture
def make_app(environ):
    apps = []

    def make(**variables):
        apps.append(create_app(load_settings(environ | variables)))
        return apps[-1]

    yield make
    for app in apps:
        with app.app_context():
            db.engine.dispose()


@pytest.fixture
def app(make_app):
    return make_app()


@pytest.fixture
def family(app):
    return Household(app, "Family")


@pytest.fixture
def neighbours(app):
    return Household(app, "Neighbours")


@pytest.fixture
def server(environ, app, tmp_path):
    """`lama-scorer serve` in a process of its own, on the same database as `app`."""
    with WarmServer(environ, tmp_path / "server.log") as running:
        yield running


@pytest.fixture
def https(request, server, tmp_path):
    """Caddy in front of `server`, as deploy/compose.yaml sets them up. Its address is `https.url`.

    The host is lama.test, unless the fixture is given another as its parameter. For Chromium to
    run a service worker there, it must be started with --ignore-certificate-errors.
    """
    if not shutil.which("caddy"):
        pytest.skip("Caddy was not found, so nothing was tried over https.")
    with Caddy(tmp_path, server.port, getattr(request, "param", "lama.test")) as caddy:
        server.kill()
        server.environ = server.environ | {
            "LAMA_PUBLIC_URL": caddy.url,
            "LAMA_TRUSTED_PROXIES": "1",
        }
        server.start()
        yield caddy
