"""`lama-scorer site`"""

import shutil
from pathlib import Path

import click

from lama_scorer.web.assets import SCORING_TABLES, release
from lama_scorer.web.site import ASSETS_FOLDER, WORKER, site_files


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
def site(folder: Path) -> None:
    """Write the app for a phone alone as static files, for any https host.

    Run it again on the same folder to update the site. Other files there are left alone.
    """
    files = site_files()
    releases = [path.parent for path in folder.glob(f"{ASSETS_FOLDER}/*/{SCORING_TABLES}")]
    is_our_site = releases or (folder / WORKER).exists()
    if not is_our_site and (taken := [name for name in files if (folder / name).exists()]):
        raise click.ClickException(f"{folder / taken[0]} is another site's. Choose a new folder.")
    try:
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
        for earlier in releases:
            if earlier.name != release():
                shutil.rmtree(earlier)
    except OSError as error:
        raise click.ClickException(f"{folder} cannot be written: {error.strerror}.") from error
    click.echo(f"Wrote the site to {folder}. Publish that folder on any https host.")
