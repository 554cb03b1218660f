from pathlib import Path

import pytest
from click.testing import CliRunner

from lama_scorer.cli import main


@pytest.fixture
def run(environ):
    """Runs a command in this process, and returns what it printed."""

    def invoke(*arguments, status=0, **variables):
        env = environ | {"LC_ALL": "C"} | variables
        result = CliRunner().invoke(
            main, list(map(str, arguments)), env=env, catch_exceptions=False
        )
        assert result.exit_code == status, result.output
        return result.output

    return invoke


@pytest.fixture
def database(environ):
    return Path(environ["LAMA_DATA_DIR"]) / "lama.sqlite3"
