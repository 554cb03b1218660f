"""Static files, compressed once and cached for good under an address that names the release."""

import gzip
import hashlib
import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from flask import Blueprint, Response

from lama_scorer.errors import NotFound
from lama_scorer.i18n import LANGUAGES, TRANSLATIONS
from lama_scorer.server.access import public
from lama_scorer.server.guards import accepts_gzip

from .script_messages import messages_script

blueprint = Blueprint("assets", __name__)

STATIC = Path(__file__).parent / "static"
# A page loads one stylesheet and one set of messages. The game page, on a budget, takes less.
_STYLESHEETS = {
    "all.css": "css/*.css",
    "game.css": "css/[1-6]*.css",
    "api-docs.css": "css/api-docs/*.css",
}
# Not the mimetypes module: on Windows it can call JavaScript plain text.
_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
}
_SCRIPTS = {"all": ("**.js",), "game": ("*.js", "game/*.js")}
_MESSAGE_FILES = {
    f"messages/{bundle}-{code}.js": (scripts, code)
    for bundle, scripts in _SCRIPTS.items()
    for code in LANGUAGES
}
# Only what starts a line, which no string in these files does. It saves a sixth of their weight.
_COMMENTS_AND_INDENTS = re.compile(rb"^ *(?://[^\n]*\n|/\*.*?\*/\n?)|^ +", re.MULTILINE | re.DOTALL)


class Asset(NamedTuple):
    plain: bytes
    compressed: bytes


@cache
def release() -> str:
    """Changes whenever anything that a browser runs or shows does."""
    digest = hashlib.sha256()
    for folder in (STATIC, STATIC.parent / "templates", TRANSLATIONS):
        for path in sorted(folder.rglob("*.*")):
            digest.update(path.read_bytes())
    return digest.hexdigest()[:10]


@cache
def asset_names() -> tuple[str, ...]:
    files = (path for path in STATIC.rglob("*") if path.suffix in _TYPES and path.suffix != ".css")
    names = sorted(path.relative_to(STATIC).as_posix() for path in files)
    return (*_STYLESHEETS, *_MESSAGE_FILES, *names)


def asset_url(name: str) -> str:
    return f"/static/{release()}/{name}"


@blueprint.get("/static/<version>/<path:name>")
@public
def serve(version: str, name: str) -> Response:
    if name not in asset_names():
        raise NotFound
    asset = _load(name)
    response = Response(asset.plain, mimetype=_TYPES[Path(name).suffix])
    response.vary.add("Accept-Encoding")
    if accepts_gzip() and len(asset.compressed) < len(asset.plain):
        response.set_data(asset.compressed)
        response.content_encoding = "gzip"
    if version == release():
        response.headers["Cache-Control"] = "public, max-age=31536000, immutable"
    return response


@cache
def _load(name: str) -> Asset:
    if name in _STYLESHEETS:
        content = b"\n".join(path.read_bytes() for path in sorted(STATIC.glob(_STYLESHEETS[name])))
    elif name in _MESSAGE_FILES:
        content = messages_script(STATIC / "js", *_MESSAGE_FILES[name]).encode()
    else:
        content = (STATIC / name).read_bytes()
    if name.endswith((".css", ".js")):
        content = _COMMENTS_AND_INDENTS.sub(b"", content)
    return Asset(content, gzip.compress(content, mtime=0))
