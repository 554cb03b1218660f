"""What every request and response goes through: origin check and security headers."""

import logging
import re

from flask import Flask, Response, request
from werkzeug.routing import BaseConverter, IntegerConverter

from lama_scorer.config import settings
from lama_scorer.errors import Forbidden
from lama_scorer.i18n import N_

from .access import bearer_key, limit_wrong_keys

POLICY = (
    "default-src 'self'; img-src 'self' data: blob:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)
_HEADERS = {
    "Cache-Control": "private, no-cache",
    "Content-Security-Policy": POLICY,
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
# However an address is misspelt, a key in it is at least 24 letters, digits, dashes or escapes.
# Ids are as long but hexadecimal, and stay readable.
_KEY = re.compile(r"(?<=/join/)[^\s\"]+|(?![0-9a-f]+(?![\w%-]))[\w%-]{24,}")
_REQUEST_LOGGERS = ("gunicorn.access", "gunicorn.error", "waitress", "werkzeug")


class ForeignOrigin(Forbidden):
    code = "foreign_origin"
    template = N_(
        "This request came from another site, and was refused. Behind a proxy, the host must "
        "set LAMA_PUBLIC_URL to the address that phones use."
    )


class IdConverter(BaseConverter):
    """Keeps characters that no id has out of queries, as PostgreSQL fails on NUL."""

    regex = r"[0-9A-Za-z_-]{1,64}"


class SmallIntegerConverter(IntegerConverter):
    regex = r"[0-9]{1,9}"


def install_guards(app: Flask) -> None:
    app.url_map.converters.update(default=IdConverter, int=SmallIntegerConverter)
    app.before_request(_refuse_foreign_writes)
    app.before_request(limit_wrong_keys)
    app.after_request(_add_headers)
    for name in _REQUEST_LOGGERS:
        logging.getLogger(name).addFilter(_hide_keys)


def _refuse_foreign_writes() -> None:
    """Checks the Origin header, since a CSRF token could expire while a round waits on a phone."""
    if request.method in ("GET", "HEAD", "OPTIONS") or bearer_key() is not None:
        return
    origin = request.headers.get("Origin")
    if origin is None or origin == settings().public_url:
        return
    if origin.partition("://")[2].lower() != request.host.lower():
        raise ForeignOrigin


def _add_headers(response: Response) -> Response:
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
    if request.is_secure:
        response.headers["Strict-Transport-Security"] = "max-age=31536000"
    return response


def _hide_keys(record: logging.LogRecord) -> bool:
    record.msg, record.args = _KEY.sub("[key]", record.getMessage()), None
    return True
