"""The cookie in which a phone keeps one key for each group that it has joined."""

from collections.abc import Sequence
from datetime import timedelta
from functools import cache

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
        keys = _signer(settings().secret_key).unsign(request.cookies.get(COOKIE, ""))
    except BadSignature:
        return []
    return keys.decode().split(_SEPARATOR)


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


@cache
def _signer(secret: str) -> Signer:
    return Signer(secret, salt=COOKIE)
