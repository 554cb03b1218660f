"""`lama-scorer group …`, and `lama-scorer demo`, which makes a group up."""

import json
import sys
from pathlib import Path

import click

from lama_scorer.history.demo import A_YEAR_OF_GAMES, MOST_GAMES, fill_group
from lama_scorer.scorebook.groups import create_group, list_groups
from lama_scorer.scorebook.keys import Role, keys_of
from lama_scorer.server.addresses import join_link, url_by_name
from lama_scorer.storage.database import write_transaction

from .links import last_address, print_links, save_picture, server_url
from .running import choose_group, group_option, in_app


@click.group()
def group() -> None:
    """Create groups and show their links."""


@group.command()
@click.argument("name")
@click.option("--timezone", help="Such as Europe/Oslo. By default this machine's.")
@click.option("--json", "as_json", is_flag=True, help="Print the id and the keys as JSON.")
@in_app
def create(name: str, timezone: str | None, as_json: bool) -> None:
    """Create a group and print its links."""
    with write_transaction():
        created = create_group(name, timezone)
    if as_json:
        click.echo(json.dumps({"id": created.id, "keys": keys_of(created.id)}))
    else:
        print_links(created, server_url(), url_by_name(*last_address()))


@group.command("list")
@in_app
def list_all() -> None:
    """List the groups: id, name and time zone."""
    for found in list_groups():
        click.echo(f"{found.id}  {found.name}  ({found.timezone})")


@group.command()
@click.option(
    "--picture",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Also write the player link’s QR code to this PNG file.",
)
@group_option
@in_app
def links(picture: Path | None, wanted: str | None) -> None:
    """Print a group's links, in a terminal with the QR code."""
    chosen = choose_group(wanted)
    print_links(chosen, server_url(), url_by_name(*last_address()))
    if picture:
        try:
            save_picture(join_link(server_url(), keys_of(chosen.id)[Role.PLAYER]), picture)
        except OSError as error:
            raise click.FileError(str(picture), error.strerror) from error


@click.command()
@click.option(
    "--games",
    type=click.IntRange(1, MOST_GAMES),
    default=A_YEAR_OF_GAMES,
    show_default=True,
    help="How many games to make up.",
)
@click.option("--seed", default=1, show_default=True, help="The same seed gives the same games.")
@in_app
def demo(games: int, seed: int) -> None:
    """Fill a separate group with made-up game nights, and print its links."""
    with write_transaction():
        earlier = sum(group.is_demo for group in list_groups())
        group = create_group(f"Demo {earlier + 1}" if earlier else "Demo", is_demo=True)
    with click.progressbar(length=games, label="Playing", show_pos=True, file=sys.stderr) as bar:
        fill_group(group, games, seed, bar.update)
    print_links(group, server_url())
