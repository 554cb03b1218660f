"""`lama-scorer demo`"""

import sys

import click

from lama_scorer.history.demo import A_YEAR_OF_GAMES, MOST_GAMES, fill_group
from lama_scorer.scorebook.groups import create_group, list_groups
from lama_scorer.storage.database import write_transaction

from .links import print_links, server_url
from .running import in_app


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
