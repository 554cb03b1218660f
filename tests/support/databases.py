"""A database for each test. The real migrations run once, and their result is copied."""

import shutil
from contextlib import contextmanager

from lama_scorer.config import load_settings
from lama_scorer.storage.migrating import migrate

from .postgres import POSTGRES, temporary_database


@contextmanager
def new_database(data_dir, template=None):
    """The LAMA_* settings that lead to it. Without a template it is not migrated."""
    variables = {"LAMA_DATA_DIR": str(data_dir)}
    if POSTGRES:
        options = f"TEMPLATE {template.database}" if template else ""
        with temporary_database(POSTGRES, options) as url:
            yield variables | {"LAMA_DATABASE_URL": url}
    else:
        if template:
            shutil.copyfile(template.database, load_settings(variables).sqlite_path)
        yield variables


@contextmanager
def migrated_template(data_dir):
    with new_database(data_dir) as variables:
        url = load_settings(variables).database_url
        migrate(url)
        yield url


def holds(now, earlier):
    """Whether an answer says all that it used to; a later release may add fields."""
    if isinstance(earlier, dict):
        # Version 1 gave this field another meaning; see the changelog.
        earlier = {name: value for name, value in earlier.items() if name != "total_before"}
        return all(name in now and holds(now[name], value) for name, value in earlier.items())
    if isinstance(earlier, list):
        return len(now) == len(earlier) and all(map(holds, now, earlier))
    return now == earlier
