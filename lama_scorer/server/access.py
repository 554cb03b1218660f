"""Who is asking, and whether they may. Every view is marked `@public` or `@requires(role)`.

A program sends one key as a bearer token. A phone sends a signed cookie, its key ring, with one key
for each group that it has joined, the current group's first.
"""

from collections.abc import Callable, Sequence
from datetime import timedelta
from functools import wraps
from typing import Any, TypeVar

from flask import Flask, Response, current_app, g, request
from itsdangerous import BadSignature, Signer
from limits import RateLimitItem, RateLimitItemPerHour, RateLimitItemPerMinute
from limits.errors import ConfigurationError
from limits.storage import storage_from_string
from limits.strategies import FixedWindowRateLimiter

from lama_scorer.config import settings
from lama_scorer.errors import Forbidden, SetupError, TooManyAttempts, Unauthorized
from lama_scorer.i18n import N_
from lama_scorer.scorebook.game_lists import peek
from lama_scorer.scorebook.groups import get_group
from lama_scorer.scorebook.keys import Grant, Role, grants_for, handed_over
from lama_scorer.storage.columns import new_key
from lama_scorer.storage.models import Group

GROUP_HEADER, GROUP_PARAMETER = "Lama-Group", "group"
KEY_RING_COOKIE, PHONE_COOKIE = "lama_keys", "lama_phone"
COOKIE_LIFETIME = timedelta(days=365)
MAX_GROUPS_ON_A_PHONE = 50
_KEY_SEPARATOR = "~"
View = TypeVar("View", bound=Callable[..., Any])

# These limits are per address. Only failures and new groups count, so a valid key never waits.
WRONG_KEYS = RateLimitItemPerMinute(60, namespace="wrong-keys")
NEW_GROUPS = RateLimitItemPerHour(10, namespace="new-groups")


class KeyMissing(Unauthorized):
    code = "key_missing"
    template = N_("This needs your group’s link. Scan the QR code on another player’s phone.")


class KeyInvalid(Unauthorized):
    code = "key_invalid"
    template = N_("This link does not work, or has been replaced. Ask your host for the new one.")


class KeyTooWeak(Forbidden):
    code = "key_too_weak"
    template = N_("Your link is for watching only. Ask a player for the link to keep score.")


class HostOnly(KeyTooWeak):
    template = N_("Only the host can do this. Open the host link on this phone first.")


def public(view: View) -> View:
    vars(view)["required_role"] = None
    return view


def requires(role: Role) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    def decorate(view: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(view)
        def guarded(**path: Any) -> Any:
            require(role)
            return view(**path)

        vars(guarded)["required_role"] = role
        return guarded

    return decorate


def require(role: Role) -> None:
    if not grant().role.covers(role):
        raise HostOnly if role is Role.HOST else KeyTooWeak


def grant() -> Grant:
    """Returns the key that this request acts with, or refuses the request."""
    chosen = optional_grant()
    if chosen is not None:
        return chosen
    has_tried = bearer_key() is not None or KEY_RING_COOKIE in request.cookies
    raise KeyInvalid if has_tried else KeyMissing


def limit_wrong_keys() -> None:
    """This runs on every route, as public pages too tell a valid key from a wrong one."""
    if bearer_key() is not None and not presented_grants():
        count_attempt(WRONG_KEYS)


def optional_grant() -> Grant | None:
    if "grant" not in g:
        g.grant = _choose(presented_grants())
    chosen: Grant | None = g.grant
    return chosen


def presented_grants() -> list[Grant]:
    """Returns the valid keys that came with the request, the current group's first."""
    if "grants" not in g:
        g.grants = _look_up(keys_sent())
    grants: list[Grant] = g.grants
    return grants


def keys_sent() -> list[str]:
    if "keys" not in g:
        key = bearer_key()
        g.keys = _read_key_ring() if key is None else [key]
    keys: list[str] = g.keys
    return keys


def dead_keys() -> list[str]:
    """Returns the keys that came with the request, but were replaced or have lost their group."""
    presented_grants()
    keys: list[str] = g.dead_keys
    return keys


def phone_secret() -> str | None:
    """Returns the cookie that tells two phones with one host key apart; see `scorebook.keys`."""
    return request.cookies.get(PHONE_COOKIE) if bearer_key() is None else None


def give_phone_a_secret(response: Response) -> None:
    set_lasting_cookie(response, PHONE_COOKIE, phone_secret() or new_key())


def group_id() -> str:
    return grant().group_id


def current_group() -> Group:
    # SQLAlchemy caches a row only while something refers to it, so `g` holds on to it.
    g.group = group = get_group(group_id())
    return group


def bearer_key() -> str | None:
    scheme, _, key = request.headers.get("Authorization", "").partition(" ")
    return key.strip() if scheme.lower() == "bearer" else None


def remember(response: Response, joined: Grant, *, keep_dead: bool = False) -> None:
    """Makes a group the phone's current one for a year, with its strongest key there."""
    grants = presented_grants() if bearer_key() is None else []
    same_group = (grant for grant in grants if grant.group_id == joined.group_id)
    strongest = next((grant for grant in same_group if not joined.role.covers(grant.role)), joined)
    others = [grant.key for grant in grants if grant.group_id != joined.group_id]
    _write_key_ring(response, [strongest.key, *others, *(dead_keys() if keep_dead else [])])


def forget(response: Response, group_id: str | None) -> None:
    """Drops a group's key from the phone, along with any keys that no longer work."""
    others = [grant.key for grant in presented_grants() if grant.group_id != group_id]
    _write_key_ring(response, others)


def set_lasting_cookie(response: Response, name: str, value: str) -> None:
    response.set_cookie(
        name, value, COOKIE_LIFETIME, httponly=True, samesite="Lax", secure=request.is_secure
    )


def init_rate_limits(app: Flask, storage_url: str) -> None:
    try:
        storage = storage_from_string(storage_url)
    except ConfigurationError as error:
        raise SetupError(f"LAMA_RATE_LIMIT_STORAGE cannot be used: {error}") from error
    app.extensions["rate_limiter"] = FixedWindowRateLimiter(storage)


def count_attempt(limit: RateLimitItem) -> None:
    if not current_app.extensions["rate_limiter"].hit(limit, request.remote_addr or ""):
        raise TooManyAttempts(retry_after=limit.get_expiry())


def _look_up(keys: list[str]) -> list[Grant]:
    """On the phone that replaced a host key but missed the answer, the new key stands in for it."""
    found = {grant.key: grant for grant in grants_for(keys)}
    secret = phone_secret()
    for key in keys:
        if secret and key not in found and (successor := handed_over([key], secret)):
            found[key] = successor
    g.dead_keys = [key for key in keys if key not in found]
    return [found[key] for key in keys if key in found]


def _read_key_ring() -> list[str]:
    try:
        keys = _signer().unsign(request.cookies.get(KEY_RING_COOKIE, ""))
    except BadSignature:
        return []
    return keys.decode().split(_KEY_SEPARATOR)


def _write_key_ring(response: Response, keys: Sequence[str]) -> None:
    if keys:
        signed = _signer().sign(_KEY_SEPARATOR.join(keys[:MAX_GROUPS_ON_A_PHONE]))
        set_lasting_cookie(response, KEY_RING_COOKIE, signed.decode())
    else:
        response.delete_cookie(KEY_RING_COOKIE)


def _signer() -> Signer:
    """Without a signature, the cookie could be used to try many guesses in one request."""
    return Signer(settings().secret_key, salt=KEY_RING_COOKIE)


def _choose(grants: list[Grant]) -> Grant | None:
    """Picks the key of the group that the request names, or that its game belongs to.

    Pages name their group because another tab may have switched to a different one.

    If the key that was meant no longer works, no other group's takes its place.
    """
    named = request.headers.get(GROUP_HEADER)
    if not named and bearer_key() is None:
        named = request.args.get(GROUP_PARAMETER)
    by_group = {grant.group_id: grant for grant in reversed(grants)}
    if named:
        return by_group.get(named)
    game_id = (request.view_args or {}).get("game_id")
    game = peek(game_id) if game_id and len(keys_sent()) > 1 else None
    if game and (game.group_id in by_group or dead_keys()):
        return by_group.get(game.group_id)
    return grants[0] if grants and keys_sent()[0] not in dead_keys() else None
