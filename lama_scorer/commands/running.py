"""What all commands share: the app around them, choosing a group, and errors in plain words."""

import io
import os
import sqlite3
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import wraps
from pathlib import Path
from typing import Any

import click
from flask import Flask
from sqlalchemy.exc import DatabaseError, OperationalError

from lama_scorer.app import create_app
from lama_scorer.config import Settings, load_settings
from lama_scorer.errors import Refusal, SetupError
from lama_scorer.i18n import best_language, describe, speaking
from lama_scorer.scorebook.groups import list_groups
from lama_scorer.scorebook.text import name_key
from lama_scorer.storage.backups import Backups
from lama_scorer.storage.database import db
from lama_scorer.storage.health import named_cause
from lama_scorer.storage.models import Group
from lama_scorer.storage.sqlite_files import copy_database, is_read_only, sqlite_url

group_option = click.option("--group", "wanted", help="A group's name or id, if there are several.")


class PlainErrors(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="replace")  # A Windows pipe cannot carry every name.
        try:
            return super().invoke(ctx)
        except SetupError as error:
            raise click.ClickException(str(error)) from error
        except Refusal as refusal:
            with speaking(terminal_language()):
                raise click.ClickException(describe(refusal)) from refusal
        except OperationalError as error:
            raise click.ClickException(f"The database failed: {error.orig}") from error


def terminal_language() -> str:
    names = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    return best_language([next(filter(None, names), "en")])


@contextmanager
def running_app(settings: Settings) -> Iterator[Flask]:
    """Runs the block inside the app, whose start migrates the database if necessary."""
    app = create_app(settings)
    with app.app_context():
        try:
            yield app
        except DatabaseError as error:
            if refusal := named_cause(error):
                raise refusal from error
            raise
        finally:
            db.session.remove()
            db.engine.dispose()


def in_app(command: Callable[..., None]) -> Callable[..., None]:
    @wraps(command)
    def run(**options: Any) -> None:
        with running_app(load_settings()):
            command(**options)

    return run


def in_app_to_read(command: Callable[..., None]) -> Callable[..., None]:
    """Works like `in_app`, but also when the disk is read-only or full."""

    @wraps(command)
    def run(**options: Any) -> None:
        with _settings_to_read() as settings, running_app(settings):
            command(**options)

    return run


@contextmanager
def _settings_to_read() -> Iterator[Settings]:
    settings = load_settings(read_only=True)
    database = settings.sqlite_path
    if database is None:
        yield settings
    elif not is_read_only(database):
        yield load_settings()
    else:
        with tempfile.TemporaryDirectory() as folder:
            copy = Path(folder) / database.name  # Unlike the original, it can be migrated.
            try:
                copy_database(database, copy)
            except (OSError, sqlite3.Error) as error:
                raise SetupError(f"The database {database} cannot be read: {error}.") from error
            backups = Backups(database, settings.backup_dir).folder
            yield replace(settings, database_url=sqlite_url(copy), backup_dir=backups)


def choose_group(wanted: str | None) -> Group:
    """Returns the group that `--group` names, or else the only one that is not a demo."""
    groups = list_groups()
    if not groups:
        raise click.ClickException("There is no group yet. Run: lama-scorer group create NAME")
    if wanted is None:
        found = [group for group in groups if not group.is_demo] or groups
    else:
        found = [g for g in groups if wanted == g.id or name_key(wanted) == name_key(g.name)]
    if len(found) == 1:
        return found[0]
    listing = "".join(f"\n  {group.id}  {group.name}" for group in found or groups)
    reason = "There are several groups." if found else f"There is no group “{wanted}”."
    raise click.ClickException(f"{reason} Choose one with --group:{listing}")
