"""Lists in pages. A cursor holds the sort key of the last item that was handed out."""

import base64
import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from sqlalchemy import Select
from sqlalchemy.orm import InstrumentedAttribute

from lama_scorer.storage.database import db

from .errors import InvalidCursor
from .limits import LARGEST_INTEGER

Item = TypeVar("Item")


@dataclass(frozen=True)
class Page(Generic[Item]):
    items: list[Item]
    next: str | None


@dataclass(frozen=True)
class PageQuery:
    limit: int
    cursor: str | None = None


def page_by_id(
    query: Select[Item], id_column: InstrumentedAttribute[str], limit: int, cursor: str | None
) -> Page[Item]:
    """Returns a page with the newest first, which works because ids sort by age."""
    if cursor:
        query = query.where(id_column < read_cursor(cursor, str)[0])
    rows = db.session.scalars(query.order_by(id_column.desc()).limit(limit + 1)).all()
    return page_of(rows, limit, lambda row: [getattr(row, id_column.key)])


def page_of(
    found: Sequence[Item], limit: int, sort_key: Callable[[Item], Sequence[str | int]]
) -> Page[Item]:
    """Cuts a page from `found`, which must hold more than `limit` items if there is a next page."""
    if len(found) <= limit:
        return Page(list(found), None)
    key = json.dumps(sort_key(found[limit - 1]), separators=(",", ":"))
    return Page(list(found[:limit]), base64.urlsafe_b64encode(key.encode()).decode().rstrip("="))


def read_cursor(cursor: str, *readers: Callable[[Any], Any]) -> list[Any]:
    """Decodes a cursor's sort key, with one reader such as `str` or `int` for each of its parts."""
    try:
        key = json.loads(base64.urlsafe_b64decode(cursor + "=="))
        parts = [read(part) for read, part in zip(readers, key, strict=True)]
    except (ValueError, TypeError, OverflowError, RecursionError) as error:
        raise InvalidCursor from error
    if not all(map(_fits_a_query, parts)):
        raise InvalidCursor
    return parts


def page_by_position(items: Sequence[Item], page: PageQuery) -> Page[Item]:
    start = max(0, read_cursor(page.cursor, int)[0]) if page.cursor else 0
    return page_of(items[start:], page.limit, lambda _last: [start + page.limit])


def _fits_a_query(part: object) -> bool:
    if isinstance(part, str):
        return part.isprintable()
    return not isinstance(part, int) or abs(part) <= LARGEST_INTEGER
