"""What lets a phone install the app, and open the offline page while the server is gone.

Over https a service worker caches the page. Over plain http there is none, and the browser's own
cache does: js/offline/copy.js fills it and keeps it fresh.
"""

import json
from collections.abc import Callable, Iterable

from flask import Blueprint, Response, jsonify, render_template, request

from lama_scorer.i18n import LANGUAGES, _, language
from lama_scorer.scoring import MIN_PLAYERS, Rules
from lama_scorer.server.access import public
from lama_scorer.server.guards import POLICY

from .assets import STATIC, asset_url, offline_names, release

blueprint = Blueprint("offline", __name__)
RELEASE_HEADER = "Lama-Release"
_OFFLINE_PAGE_HEADERS = {
    "Cache-Control": "private, max-age=31536000",
    # WebKit caches the page only if it is loaded in a frame.
    "Content-Security-Policy": POLICY.replace("frame-ancestors 'none'", "frame-ancestors 'self'"),
}


def manifest_of(root: str, address_of: Callable[[str], str]) -> dict[str, object]:
    """`root` is where the app starts, and `address_of` gives a static file's address."""
    icons = [
        {
            "src": address_of(f"icons/icon-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": "any maskable",
        }
        for size in (192, 512)
    ]
    return {
        "name": _("Llama Scorer"),
        "lang": language(),
        "start_url": root,
        "scope": root,
        "display": "standalone",
        "background_color": "#fbf5ea",
        "theme_color": "#fbf5ea",
        "icons": icons,
    }


@blueprint.get("/manifest.webmanifest")
@public
def manifest() -> Response:
    response = jsonify(manifest_of("/", asset_url))
    response.mimetype = "application/manifest+json"
    return response


@blueprint.get("/service-worker.js")
@public
def service_worker() -> Response:
    """Serves the worker with the release in its text, which is how a browser notices an upgrade."""
    facts = {"name": release(), "assets": _files_to_cache(LANGUAGES)}
    source = (STATIC / "js/service-worker.js").read_text(encoding="utf-8")
    return Response(f"self.release = {json.dumps(facts)};\n{source}", mimetype="text/javascript")


@blueprint.get("/static/files.json")
@public
def files() -> Response:
    return jsonify(release=release(), files=_files_to_cache([language()]))


@blueprint.get("/pocket")
@public
def page() -> str:
    """Shows the offline page, which is the same for everybody so that a phone can cache it."""
    return render_template("offline/page.html", rules=Rules(), min_players=MIN_PLAYERS)


@blueprint.get("/offline")
@public
def no_connection() -> str:
    return render_template("offline.html")


@blueprint.after_app_request
def _let_the_offline_page_be_cached(response: Response) -> Response:
    """Sets no `Vary`, because a change of cookie or language would then hide the cached page."""
    if request.endpoint == "offline.page" and response.status_code == 200 and not request.args:
        response.headers.update(_OFFLINE_PAGE_HEADERS | {RELEASE_HEADER: release()})
        response.add_etag()
        response.make_conditional(request)
    return response


@blueprint.after_app_request
def _name_release(response: Response) -> Response:
    """Lets an open page notice that the server has been upgraded."""
    if "HTTP_LAMA_GROUP" in request.environ:
        response.headers[RELEASE_HEADER] = release()
    return response


def _files_to_cache(languages: Iterable[str]) -> list[str]:
    return [asset_url(name) for name in offline_names(languages)]
