"""`lama-scorer backup` and `lama-scorer restore`. Neither needs an app that can start."""

from pathlib import Path

import click

from lama_scorer.config import Settings, load_settings
from lama_scorer.storage import restore as restoring
from lama_scorer.storage.backups import Backups
from lama_scorer.storage.sqlite_files import is_read_only
from lama_scorer.storage.watch import DatabaseWatch


@click.command()
@click.argument("file", required=False, type=click.Path(path_type=Path))
def backup(file: Path | None) -> None:
    """Copy the database, with all groups and their keys, check the copy, and print its path.

    FILE may be a folder. By default it is LAMA_BACKUP_DIR, or `backups` beside the database.
    """
    settings = load_settings(read_only=True)
    backups = _backups(settings, "pg_dump --format=custom --file=lama.dump DATABASE")
    if not backups.database.exists() and not backups.newest_first():
        raise click.ClickException(f"There is no database at {backups.database} to back up.")
    if not is_read_only(backups.database) and (fault := DatabaseWatch(backups).examine()):
        raise fault
    if file is None or file.is_dir():
        file = backups.new_path("lama", file or backups.folder)
    elif file.exists():
        raise click.ClickException(f"{file} exists already. Choose another name for the backup.")
    click.echo(backups.write(file))


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def restore(file: Path) -> None:
    """Replace the database with a backup. What it replaces is kept.

    FILE is a path, or the name of a file among the backups.
    """
    on_postgres = "pg_restore --clean --single-transaction --dbname=DATABASE lama.dump"
    backups = _backups(load_settings(), on_postgres)
    places = (file, backups.folder / file, backups.beside / file)
    found = next((path for path in places if path.is_file()), None)
    if found is None:
        raise click.BadParameter(f"There is no {file}, here or in {backups.folder}.")
    restored = restoring.restore(found, backups)
    click.echo(f"Restored {file}. Groups: {restored.groups}. Games: {restored.games}.")
    if restored.replaced:
        click.echo(f"The database that it replaced is kept as {restored.replaced}")
    if restored.dead_keys:
        click.echo("Links that were replaced since the backup stay replaced.")
        click.echo("To see the links that work, run: lama-scorer group links")


def _backups(settings: Settings, postgres_command: str) -> Backups:
    if database := settings.sqlite_path:
        return Backups(database, settings.backup_dir)
    raise click.ClickException(
        f"This command is for SQLite. On PostgreSQL, run:\n  {postgres_command}\n"
        "To move one group between the two, use lama-scorer export and import."
    )
