"""The `lama-scorer` command."""

import click

from lama_scorer import __version__
from lama_scorer.commands import groups, serve, site, transfer
from lama_scorer.commands.running import PlainErrors


@click.group(
    cls=PlainErrors,
    commands=[serve.serve, groups.group, *transfer.commands, site.site, groups.demo],
)
@click.version_option(__version__)
def main() -> None:
    """An unofficial scorekeeper for the card game L.A.M.A."""
