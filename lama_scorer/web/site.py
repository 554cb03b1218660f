"""The static site: the offline page in each language, as files that need no server.

Every address in it is relative, so that it works in any folder of any host.
"""

import json
from functools import partial

from flask import Flask, render_template

from lama_scorer.i18n import LANGUAGES, speaking
from lama_scorer.scoring import MIN_PLAYERS, Rules
from lama_scorer.server.guards import POLICY

from . import rules
from .assets import STATIC, generated, offline_names, release
from .offline import manifest_of
from .templating import init_templates

ASSETS_FOLDER = "app"
WORKER = "lama-worker.js"
_FOLDERS = {code: "" if code == "en" else f"{code}/" for code in LANGUAGES}
# A page's own policy cannot say who may frame it.
_POLICY = POLICY.replace("; frame-ancestors 'none'", "")


def site_files() -> dict[str, bytes]:
    """By their paths, in an order in which no file is written before those that it names."""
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
    return assets | manifests | pages | {WORKER: worker.encode()}


def _address(root: str, name: str) -> str:
    return f"{root}{ASSETS_FOLDER}/{release()}/{name}"


def _page(root: str) -> str:
    """Rendered by an app that has the templates and the rulings, but no settings or database."""
    app = Flask(__name__)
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
