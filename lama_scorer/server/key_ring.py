"""The cookie in which a phone keeps one key for each group that it has joined."""

from collections.abc import Sequence
from datetime import timedelta
from functools import lru_cache

from flask import Response, request
from itsdangerous import BadSignature, Signer

from lama_scorer.config import settings
from lama_scorer.scorebook.keys import Grant

COOKIE = "lama_keys"
LIFETIME = timedelta(days=365)
MAX_GROUPS = 50
_SEPARATOR = "~"


def read_keys() -> list[str]:
    """The current group's key comes first. The signature keeps the cookie from testing guesses."""
    try:
        return _unsigned(request.cookies.get(COOKIE, ""), settings().secret_key).split(_SEPARATOR)
    except BadSignature:
        return []


def write_keys(response: Response, grants: Sequence[Grant]) -> None:
    if not grants:
        response.delete_cookie(COOKIE)
        return
    keys = _SEPARATOR.join(grant.key for grant in grants[:MAX_GROUPS])
    set_lasting_cookie(response, COOKIE, _signer(settings().secret_key).sign(keys).decode())


def set_lasting_cookie(response: Response, name: str, value: str) -> None:
    response.set_cookie(
        name, value, max_age=LIFETIME, httponly=True, samesite="Lax", secure=request.is_secure
    )


@lru_cache(maxsize=1024)
def _unsigned(cookie: str, secret: str) -> str:
    return _signer(secret).unsign(cookie).decode()


def _signer(secret: str) -> Signer:
    return Signer(secret, salt=COOKIE)
