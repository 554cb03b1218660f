"""`lama-scorer serve`"""

import errno
import signal
import sys

import click
from flask import current_app

from lama_scorer.config import DEFAULT_PORT, settings
from lama_scorer.i18n import _, describe, speaking
from lama_scorer.scorebook.groups import create_group, list_groups
from lama_scorer.server.addresses import (
    EVERY_ADDRESS,
    listening_url,
    network_addresses,
    url_by_name,
)
from lama_scorer.server.daily_backups import daily_backups
from lama_scorer.server.listening import create_server
from lama_scorer.storage.database import db, write_transaction
from lama_scorer.storage.health import database_watch, known_fault
from lama_scorer.storage.models import Group
from lama_scorer.storage.watch import restore_advice

from .links import print_links, remember_address
from .running import choose_group, group_option, in_app, terminal_language

_PORT_TAKEN = (errno.EADDRINUSE, getattr(errno, "WSAEADDRINUSE", errno.EADDRINUSE))


@click.command()
@click.option("--host", default=EVERY_ADDRESS[0], help="By default every network of this machine.")
@click.option("--port", default=DEFAULT_PORT, type=click.IntRange(0, 65535), show_default=True)
@group_option
@in_app
def serve(host: str, port: int, wanted: str | None) -> None:
    """Start the server, and print the link and QR code to join with."""
    try:
        server = create_server(current_app._get_current_object(), host, port)  # type: ignore[attr-defined]
    except (OSError, ValueError) as error:
        raise click.ClickException(_why_not_listening(error, host, port)) from error
    port = server.socket.getsockname()[1]
    current_app.config["LISTENS_ON"] = host
    remember_address((host, port))
    with speaking(terminal_language()):
        if fault := known_fault():
            # The server runs even so: it tells the phones the cause, and goes on after a restore.
            _print_addresses_and_folders(host, port)
            click.secho(describe(fault), fg="red", err=True)
        else:
            was_empty = not list_groups()
            group = choose_group(wanted) if wanted else _first_group()
            _print_addresses_and_folders(host, port)
            if was_empty:
                _point_to_backups()
            _print_how_to_join(group, host, port)
    db.session.remove()
    _exit_cleanly_on_signals()
    if daily := daily_backups():
        daily.start()
    try:
        server.run()
    finally:
        if daily:
            daily.stop()


def _first_group() -> Group:
    with write_transaction():
        own = (group for group in list_groups() if not group.is_demo)
        return next(own, None) or create_group(_("Our table"))


def _print_addresses_and_folders(host: str, port: int) -> None:
    url = listening_url(host, port)
    click.echo(_("lama-scorer is running at %(url)s. Stop it with Ctrl+C.", url=url))
    if named_url := url_by_name(host, port):
        click.echo(_("Most phones also find it at %(url)s", url=named_url))
    if host in EVERY_ADDRESS and not settings().public_url and (others := network_addresses()[1:]):
        addresses = ", ".join(others)
        click.echo(_("If phones cannot reach it, try: %(addresses)s", addresses=addresses))
    watch = database_watch()
    # The URL hides its password by itself, but its query may hold one too.
    place = watch.database if watch else settings().database_url.set(query={})
    click.echo(_("The games are kept in %(place)s", place=place))
    if watch:
        click.echo(_("Daily backups go to %(folder)s", folder=watch.backups.folder))


def _point_to_backups() -> None:
    """Mentions the backups when the database had no group.

    This is only a hint, as the last group may have been deleted on purpose.
    """
    if (watch := database_watch()) and (backup := watch.newest_good_backup()):
        advice = describe(restore_advice(backup))
        click.echo(
            _("The database held no group, so a new one was made. %(advice)s", advice=advice)
        )


def _print_how_to_join(group: Group, host: str, port: int) -> None:
    if sys.stdout.isatty():
        print_links(group, listening_url(host, port), url_by_name(host, port))
    else:
        # Anything but a terminal may be a log, and keys stay out of logs.
        command = f"lama-scorer group links --group {group.id}"
        click.echo(_("To see the links, run: %(command)s", command=command))


def _exit_cleanly_on_signals() -> None:
    """Makes a shutdown or a closed terminal end with a last backup, as Ctrl+C does."""
    for name in ("SIGTERM", "SIGHUP"):
        number = getattr(signal, name, None)  # Windows has no SIGHUP.
        if number and signal.getsignal(number) == signal.SIG_DFL:  # nohup makes it ignored.
            signal.signal(number, lambda *_details: sys.exit())


def _why_not_listening(error: Exception, host: str, port: int) -> str:
    if isinstance(error, OSError) and error.errno in _PORT_TAKEN:
        return (
            f"Port {port} is already in use, perhaps by another lama-scorer. "
            f"Stop that program, or run: lama-scorer serve --port {port % 65535 + 1}"
        )
    if isinstance(error, PermissionError):
        return f"You may not listen on port {port}. Run: lama-scorer serve --port {DEFAULT_PORT}"
    return f"This machine cannot listen on “{host}” ({error}). Leave --host out, or correct it."
