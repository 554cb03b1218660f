"""Static files, cached for good under an address that names the release, and compression."""

import gzip
import hashlib
import json
import mimetypes
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import cast

from babel.messages.extract import extract_from_dir
from flask import Blueprint, Flask, Response, current_app, request, send_from_directory, url_for
from flask.blueprints import BlueprintSetupState

from lama_scorer.i18n import LANGUAGES, catalogue
from lama_scorer.scoring import EDITIONS, Rules, lookup_tables
from lama_scorer.server.access import public

blueprint = Blueprint("assets", __name__)

PACKAGE = Path(__file__).parents[1]
STATIC = PACKAGE / "web/static"
_CACHE_FOREVER = "public, max-age=31536000, immutable"
_STYLESHEETS = {"all.css": "css", "api-docs.css": "css/api-docs"}
# The scoring tables and the scripts' translations come as one file, which saves a request.
_DATA_SCRIPTS = {f"data-{code}.js": code for code in LANGUAGES}
_SOURCES = (".py", ".html", ".po", ".toml")
_COMPRESSIBLE = {
    "application/json",
    "application/manifest+json",
    "image/svg+xml",
    "text/css",
    "text/html",
    "text/javascript",
}
_WORTH_COMPRESSING = 500

SCRIPT_OPTIONS = {"parse_template_string": True}


@cache
def release() -> str:
    """Names the code and the static files by their content, so that several servers agree."""
    files = (path for path in PACKAGE.rglob("[!.]*") if path.is_file())
    paths = sorted(path for path in files if path.suffix in _SOURCES or STATIC in path.parents)
    return hashlib.sha256(b"".join(path.read_bytes() for path in paths)).hexdigest()[:12]


def asset_url(name: str) -> str:
    return url_for("assets.serve", version=release(), name=name)


def all_tables() -> dict[str, list[dict[str, object]]]:
    """Returns the scoring tables by edition and by `pink_adds_to_lamas`."""
    return {
        edition.id: [
            lookup_tables(Rules(edition, pink_adds_to_lamas=adds)) for adds in (False, True)
        ]
        for edition in EDITIONS.values()
    }


def file_response(folder: Path, name: str) -> Response:
    """Reads the file whole, so that it can be compressed and the connection can stay open."""
    response = send_from_directory(folder, name)
    with response:
        response.make_sequence()
    return response


def offline_names(languages: Iterable[str]) -> list[str]:
    """Lists the static files that a phone caches for the offline page."""
    paths = sorted((*STATIC.glob("js/**/[!.]*.js"), *STATIC.glob("icons/[!.]*")))
    names = [path.relative_to(STATIC).as_posix() for path in paths]
    return ["all.css", *(f"data-{code}.js" for code in languages), *names]


def generated(name: str) -> bytes | None:
    """Builds a static file that is not on disk as it is served. Any other name gives None."""
    if name in _STYLESHEETS:
        stylesheets = sorted((STATIC / _STYLESHEETS[name]).glob("[!.]*.css"))
        return b"\n".join(path.read_bytes() for path in stylesheets)
    if name in _DATA_SCRIPTS:
        data = {"scoringTables": all_tables(), "messages": _messages(_DATA_SCRIPTS[name])}
        written = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
        return f"Object.assign(globalThis,{written});".encode()
    return None


@blueprint.get("/static/<version>/<path:name>")
@public
def serve(version: str, name: str) -> Response:
    """Answers an older release's address with this release's file, but forbids caching that."""
    if content := generated(name):
        response = Response(content, mimetype=mimetypes.guess_type(name)[0])
    else:
        response = file_response(STATIC, name)
    response.headers["Cache-Control"] = _CACHE_FOREVER if version == release() else "no-cache"
    return response


def _messages(code: str) -> dict[str, str | list[str]]:
    """Returns the translations of the scripts' `_()` and `ngettext()` calls.

    English needs none, as its messages are their own translation.
    """
    translations = catalogue(code)
    table: dict[str, str | list[str]] = {}
    for message in _messages_in(STATIC / "js") if code != "en" else ():
        if isinstance(message, str):
            table[message] = translations.gettext(message)
        else:
            singular, plural = message[:2]
            table[singular] = [translations.ngettext(singular, plural, count) for count in (1, 2)]
    return table


@blueprint.record_once
def _set_up(state: BlueprintSetupState) -> None:
    # Windows can call these plain text, which browsers refuse.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    cast(Flask, state.app).after_request(_compress)


def _compress(response: Response) -> Response:
    """The ETag stays as it is, because views compare it with the state that it names."""
    is_whole = request.method == "GET" and response.status_code == 200 and response.is_sequence
    if is_whole and response.mimetype in _COMPRESSIBLE:
        response.vary.add("Accept-Encoding")
        if request.accept_encodings["gzip"] and len(response.get_data()) >= _WORTH_COMPRESSING:
            response.set_data(gzip.compress(response.get_data(), compresslevel=6, mtime=0))
            response.content_encoding = "gzip"
    return response


@blueprint.before_app_request
def _notice_edits() -> None:
    """In debug mode an edited file needs no restart."""
    if current_app.debug:
        release.cache_clear()


@cache
def _messages_in(folder: Path) -> list[str | tuple[str, ...]]:
    found = extract_from_dir(folder, [("**.js", "javascript")], {"**.js": SCRIPT_OPTIONS})
    return [message for _file, _line, message, _comments, _context in found]
