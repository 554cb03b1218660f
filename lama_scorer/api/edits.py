"""Refusing stale edits of what people write, so that no phone undoes another's newer words.

The ETag of such a thing is a digest of its editable fields. A view that changes one passes it
through `unchanged` first, and a view that answers with one passes it through `with_etag`.
A page gives its form `data-etag="{{ thing | etag }}"`, which forms.js sends as `If-Match`.
"""

import hashlib
import json
from collections.abc import Callable
from typing import TypeVar

from flask import request
from werkzeug.http import quote_etag

from lama_scorer.errors import Stale
from lama_scorer.history.nights import GameNight
from lama_scorer.i18n import N_
from lama_scorer.storage.models import Group, HouseRuling, Player, Season

Editable = GameNight | Group | HouseRuling | Player | Season
Thing = TypeVar("Thing", bound=Editable)

_EDITABLE_FIELDS: dict[type, tuple[str, ...]] = {
    GameNight: ("title", "place", "note"),
    Group: ("name", "timezone"),
    HouseRuling: ("question", "decision"),
    Player: ("name", "guest", "archived", "colour"),
    Season: ("name", "since", "until"),
}


class StaleEdit(Stale):
    template = N_("Another phone has changed this meanwhile. Look at it, then try again.")


def etag(thing: Editable) -> str:
    names = next(names for kind, names in _EDITABLE_FIELDS.items() if isinstance(thing, kind))
    content = json.dumps([getattr(thing, name) for name in names], default=str)
    return hashlib.sha256(content.encode()).hexdigest()[:20]


def with_etag(thing: Thing) -> tuple[Thing, dict[str, str]]:
    return thing, {"ETag": quote_etag(etag(thing))}


def unchanged(thing: Thing) -> Thing:
    """Raises if the request has an `If-Match` that names another state of the thing."""
    if is_stale(lambda tag: tag.startswith(etag(thing))):
        raise StaleEdit
    return thing


def is_stale(is_current: Callable[[str], bool]) -> bool:
    """Tells whether the request has an `If-Match` in which no tag is current."""
    if "If-Match" not in request.headers or request.if_match.star_tag:
        return False
    # A proxy that compresses an answer marks its ETag as weak, or adds "-gzip" to it.
    return not any(map(is_current, request.if_match.as_set(include_weak=True)))
