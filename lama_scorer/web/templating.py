"""What templates can use: translations, dates, and a few look-ups."""

from collections.abc import Iterable
from datetime import date, datetime
from zoneinfo import ZoneInfo

from babel.dates import format_date, format_time
from babel.lists import format_list
from flask import Flask

from lama_scorer import i18n
from lama_scorer.scorebook import limits
from lama_scorer.scorebook.groups import list_groups
from lama_scorer.scorebook.keys import Role
from lama_scorer.scoring import EDITIONS, HOUSE_RULES, Card, card_name
from lama_scorer.server.access import current_group, dead_keys, optional_grant, presented_grants
from lama_scorer.storage.values import Start

from .assets import asset_url


def init_templates(app: Flask) -> None:
    environment = app.jinja_env
    environment.trim_blocks = environment.lstrip_blocks = True
    environment.add_extension("jinja2.ext.i18n")
    environment.install_gettext_callables(  # type: ignore[attr-defined]
        i18n.translate, i18n.translate_plural, newstyle=True
    )
    environment.globals.update(
        asset_url=asset_url,
        current_group=current_group,
        dead_keys=dead_keys,
        editions=EDITIONS,
        presented_grants=presented_grants,
        joined_groups=lambda: list_groups([grant.group_id for grant in presented_grants()]),
        house_rules=HOUSE_RULES,
        grant=optional_grant,
        language=i18n.language,
        languages=i18n.LANGUAGES,
        limits=limits,
        may=may,
    )
    environment.filters.update(
        card_name=lambda card: card_name(Card(card), i18n.translate),
        clock=clock,
        day=day,
        listed=listed,
        local=local,
        translated=i18n.translate,
        when=when,
    )


def may(role: str) -> bool:
    grant = optional_grant()
    return grant is not None and grant.role.covers(Role(role))


def local(instant: datetime) -> datetime:
    """Converts an instant to the group's time zone."""
    return instant.astimezone(ZoneInfo(current_group().timezone))


def day(value: date, length: str = "medium") -> str:
    return format_date(value, length, locale=i18n.locale())


def clock(instant: datetime) -> str:
    return format_time(local(instant).time(), "short", locale=i18n.locale())


def when(start: Start) -> str:
    """Formats a date, with its time if that is known."""
    return (
        f"{day(local(start).date())} {clock(start)}" if isinstance(start, datetime) else day(start)
    )


def listed(names: Iterable[str]) -> str:
    return format_list(list(names), locale=i18n.locale())
