"""What all commands share: the app around them, choosing a group, and errors in plain words."""

import io
import os
import sys
from collections.abc import Callable
from functools import wraps
from typing import Any

import click
from sqlalchemy.exc import OperationalError

from lama_scorer.app import create_app
from lama_scorer.errors import Refusal, SetupError
from lama_scorer.i18n import best_language, describe, speaking
from lama_scorer.scorebook.groups import list_groups
from lama_scorer.scorebook.text import name_key
from lama_scorer.storage.database import db
from lama_scorer.storage.models import Group

group_option = click.option("--group", "wanted", help="A group's name or id, if there are several.")


class PlainErrors(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="replace")  # a Windows pipe cannot carry every name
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


def in_app(command: Callable[..., None]) -> Callable[..., None]:
    """Run a command inside the app, which migrates the database first if it must."""

    @wraps(command)
    def run(**options: Any) -> None:
        with create_app().app_context():
            try:
                command(**options)
            finally:
                db.session.remove()
                db.engine.dispose()

    return run


def choose_group(wanted: str | None) -> Group:
    """The group named by `--group`, else the only one. A demo group never stands in the way."""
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
