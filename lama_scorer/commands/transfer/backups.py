"""`lama-scorer backup` and `lama-scorer restore`. Neither needs an app that can start."""

from pathlib import Path

import click

from lama_scorer.config import load_settings
from lama_scorer.storage import restore as restoring
from lama_scorer.storage.backup import back_up, unused_backup_path
from lama_scorer.storage.migrating import migrate


@click.command()
@click.argument("file", required=False, type=click.Path(path_type=Path))
def backup(file: Path | None) -> None:
    """Copy the database, with all groups and their keys, and print the copy's path.

    FILE may be a folder. By default it is `backups` beside the database.
    """
    database = _sqlite_file("pg_dump --format=custom --file=lama.dump DATABASE")
    if not database.exists():
        raise click.ClickException(f"There is no database at {database} to back up.")
    migrate(load_settings().database_url)
    if file and file.is_dir():
        file /= unused_backup_path(database, "lama").name
    click.echo(back_up(database, file))


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def restore(file: Path) -> None:
    """Replace the database with a backup. What it replaces is kept."""
    database = _sqlite_file("pg_restore --clean --single-transaction --dbname=DATABASE lama.dump")
    restored = restoring.restore(file, database)
    click.echo(f"Restored {file}. Groups: {restored.groups}. Games: {restored.games}.")
    if restored.replaced:
        click.echo(f"The database that it replaced is kept as {restored.replaced}")
    if restored.dead_keys:
        click.echo("Links that were replaced since the backup stay replaced.")
        click.echo("To see the links that work, run: lama-scorer group links")


def _sqlite_file(postgres_command: str) -> Path:
    if database := load_settings().sqlite_path:
        return database
    raise click.ClickException(
        f"This command is for SQLite. On PostgreSQL, run:\n  {postgres_command}\n"
        "To move one group between the two, use lama-scorer export and import."
    )
