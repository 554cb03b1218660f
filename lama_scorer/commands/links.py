"""Printing a group's links."""

import sys
from contextlib import suppress

import click
import segno

from lama_scorer.config import DEFAULT_PORT, settings
from lama_scorer.i18n import _, speaking
from lama_scorer.scorebook.keys import Role, keys_of
from lama_scorer.server.addresses import EVERY_ADDRESS, join_link, listening_url
from lama_scorer.storage.models import Group

from .running import terminal_language

_LAST_ADDRESS = "last-address"


def remember_address(host: str, port: int) -> None:
    """So that links printed by another command lead to this server."""
    with suppress(OSError):  # with another database there may be no data folder
        (settings().data_dir / _LAST_ADDRESS).write_text(f"{host} {port}")


def server_url() -> str:
    try:
        host, port = (settings().data_dir / _LAST_ADDRESS).read_text().split()
        return listening_url(host, int(port))
    except (OSError, ValueError):
        return listening_url(EVERY_ADDRESS[0], DEFAULT_PORT)


def print_links(group: Group, base_url: str) -> None:
    links = {role: join_link(base_url, key) for role, key in keys_of(group.id).items()}
    with speaking(terminal_language()):
        click.echo(f"\n{click.style(group.name, bold=True)}\n")
        if sys.stdout.isatty():
            segno.make(links[Role.PLAYER], error="L").terminal(compact=True, border=2)
        click.echo(_("Player link, to keep score:") + f"\n  {links[Role.PLAYER]}")
        click.echo(_("Viewer link, only to watch:") + f"\n  {links[Role.VIEWER]}")
        click.echo(_("Host link, for settings; keep it to yourself:") + f"\n  {links[Role.HOST]}")
