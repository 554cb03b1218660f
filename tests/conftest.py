"""Every test gets a database of its own, made by the real migrations, and real keys.

With LAMA_TEST_POSTGRES set to a server's URL, that database is on PostgreSQL.
"""

import os

import pytest
from hypothesis import HealthCheck, settings

from lama_scorer.app import create_app
from lama_scorer.config import load_settings
from lama_scorer.storage.database import db
from tests.support.client import Household
from tests.support.postgres import temporary_database
from tests.support.server import Server

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

POSTGRES = os.environ.get("LAMA_TEST_POSTGRES")


def pytest_configure(config):
    config.addinivalue_line("markers", "sqlite_only: about SQLite's files")
    config.addinivalue_line("markers", "postgres_only: about a PostgreSQL server")
    config.addinivalue_line("markers", "postgres_restart: stops the server, so it must run alone")


def pytest_collection_modifyitems(items):
    other_database = "sqlite_only" if POSTGRES else "postgres_only"
    items[:] = [item for item in items if not item.get_closest_marker(other_database)]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"In CI a skip fails: {report.longrepr}"
    return report


@pytest.fixture
def environ(tmp_path):
    """The LAMA_* settings of this test. Change them before asking for `app` or `server`."""
    variables = {"LAMA_DATA_DIR": str(tmp_path / "data")}
    if not POSTGRES:
        yield variables
        return
    with temporary_database(POSTGRES) as url:
        yield variables | {"LAMA_DATABASE_URL": url}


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
    with Server(environ, tmp_path / "server.log") as running:
        yield running
