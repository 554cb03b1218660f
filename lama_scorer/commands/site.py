"""`lama-scorer site` writes the offline page in each language, as files that need no server.

Every address in them is relative, so that they work in any folder of any host.
"""

import json
import shutil
from functools import partial
from pathlib import Path

import click
from flask import Flask, render_template

from lama_scorer.i18n import LANGUAGES, speaking
from lama_scorer.scoring import MIN_PLAYERS, Rules
from lama_scorer.server.guards import POLICY
from lama_scorer.web import rules
from lama_scorer.web.assets import STATIC, generated, offline_names, release
from lama_scorer.web.offline import manifest_of
from lama_scorer.web.templating import init_templates

_ASSETS_FOLDER = "app"
_WORKER = "lama-worker.js"
_FOLDERS = {code: "" if code == "en" else f"{code}/" for code in LANGUAGES}
# A page's own policy cannot say who may frame it.
_POLICY = POLICY.replace("; frame-ancestors 'none'", "")


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
def site(folder: Path) -> None:
    """Write the app for a phone alone as static files, for any https host.

    Run it again on the same folder to update the site. Other files there are left alone.
    """
    files = _site_files()
    releases = [path.parent for path in folder.glob(f"{_ASSETS_FOLDER}/*/all.css")]
    is_our_site = releases or (folder / _WORKER).exists()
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


def _site_files() -> dict[str, bytes]:
    """Returns the files by path, ordered so that none is written before those that it names."""
    assets = {
        _address("", name): generated(name) or (STATIC / name).read_bytes()
        for name in offline_names(LANGUAGES)
    }
    manifests, pages = {}, {}
    for code, folder in _FOLDERS.items():
        root = "../" if folder else "./"
        with speaking(code):
            manifest = manifest_of(root, partial(_address, root))
            manifests[f"{folder}manifest.webmanifest"] = json.dumps(manifest).encode()
            pages[f"{folder}index.html"] = _page(root).encode()
    facts = {"name": release(), "files": [*assets, *manifests], "pages": [*_FOLDERS.values()]}
    source = (STATIC / "js/site-worker.js").read_text(encoding="utf-8")
    worker = f"self.release = {json.dumps(facts)};\n{source}"
    return assets | manifests | pages | {_WORKER: worker.encode()}


def _address(root: str, name: str) -> str:
    return f"{root}{_ASSETS_FOLDER}/{release()}/{name}"


def _page(root: str) -> str:
    """Renders the page in an app that has templates and rulings, but no settings or database."""
    app = Flask("lama_scorer.web")
    init_templates(app)
    app.register_blueprint(rules.blueprint)
    pages = {code: root + folder for code, folder in _FOLDERS.items()}
    with app.app_context():
        return render_template(
            "offline/page.html",
            rules=Rules(),
            min_players=MIN_PLAYERS,
            asset_url=partial(_address, root),
            site={"pages": pages, "policy": _POLICY},
        )
