"""What every request and response goes through: origin check, security headers, compression."""

import gzip
import logging
import re

from flask import Flask, Response, request
from werkzeug.routing import BaseConverter, IntegerConverter

from lama_scorer.config import settings
from lama_scorer.errors import Forbidden
from lama_scorer.i18n import N_

from .access import bearer_key, limit_wrong_keys

_POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)
_DATA_HEADERS = {"Cache-Control": "private, no-cache", "X-Content-Type-Options": "nosniff"}
_DOCUMENT_HEADERS = _DATA_HEADERS | {
    "Content-Security-Policy": _POLICY,
    "Referrer-Policy": "same-origin",
}
# A game page loads two dozen of these, and a policy on them would have no effect.
_NEVER_DOCUMENTS = ("text/css", "text/javascript")
_COMPRESSED_TYPES = ("text/html", "application/json")
_WORTH_COMPRESSING = 1000
_KEY_IN_PATH = re.compile(r"/join/[\w%-]+")
_REQUEST_LOGGERS = ("gunicorn.access", "gunicorn.error", "waitress", "werkzeug")


class ForeignOrigin(Forbidden):
    code = "foreign_origin"
    template = N_("This request came from another site, and was refused.")


class IdConverter(BaseConverter):
    """Anything else cannot be an id, and must not reach a query: PostgreSQL rejects NUL."""

    regex = r"[0-9A-Za-z_-]{1,64}"


class SmallIntegerConverter(IntegerConverter):
    regex = r"[0-9]{1,9}"


def install_guards(app: Flask) -> None:
    app.url_map.converters.update(default=IdConverter, int=SmallIntegerConverter)
    app.before_request(_refuse_foreign_writes)
    app.before_request(limit_wrong_keys)
    app.after_request(_finish_response)
    for name in _REQUEST_LOGGERS:
        logging.getLogger(name).addFilter(_hide_keys)


def accepts_gzip() -> bool:
    return request.accept_encodings.quality("gzip") > 0


def _refuse_foreign_writes() -> None:
    """Form tokens would expire under a waiting round; browsers always name a write's origin."""
    if request.method in ("GET", "HEAD", "OPTIONS") or bearer_key() is not None:
        return
    origin = request.headers.get("Origin")
    if origin is None or origin == settings().public_url:
        return
    if origin.partition("://")[2].lower() != request.host.lower():
        raise ForeignOrigin


def _finish_response(response: Response) -> Response:
    headers, mimetype = response.headers, response.mimetype
    present = set(headers.keys())
    defaults = _DATA_HEADERS if mimetype in _NEVER_DOCUMENTS else _DOCUMENT_HEADERS
    headers.extend([item for item in defaults.items() if item[0] not in present])
    if request.is_secure:
        headers["Strict-Transport-Security"] = "max-age=31536000"
    is_readable = request.method == "GET" and response.status_code == 200
    if is_readable and mimetype in _COMPRESSED_TYPES and not response.is_streamed:
        _compress(response)
    return response


def _compress(response: Response) -> None:
    body = response.get_data()
    if len(body) < _WORTH_COMPRESSING or "Content-Encoding" in response.headers:
        return
    response.vary.add("Accept-Encoding")
    if accepts_gzip():
        response.set_data(gzip.compress(body, compresslevel=5, mtime=0))
        response.headers["Content-Encoding"] = "gzip"


def _hide_keys(record: logging.LogRecord) -> bool:
    record.msg, record.args = _KEY_IN_PATH.sub("/join/[key]", record.getMessage()), None
    return True
