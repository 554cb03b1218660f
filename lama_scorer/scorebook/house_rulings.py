"""What a group has decided for itself, where the rules gave no answer or it wanted another."""

import datetime as dt
from dataclasses import dataclass

from sqlalchemy import select

from lama_scorer.errors import Conflict, NotFound
from lama_scorer.i18n import N_
from lama_scorer.storage.columns import now
from lama_scorer.storage.database import db
from lama_scorer.storage.models import HouseRuling

from .errors import InvalidText
from .paging import Page, PageQuery, page_of, read_cursor
from .text import clean_line, is_blank

MAX_HOUSE_RULINGS = 100
MAX_TEXT_LENGTH = 500


class EmptyText(InvalidText):
    code = "empty_text"
    template = N_("A house ruling needs both a question and a decision.")


class HouseRulingNotFound(NotFound):
    code = "house_ruling_not_found"
    template = N_("There is no such house ruling. Someone may have removed it.")


class TooManyHouseRulings(Conflict):
    code = "too_many_house_rulings"
    template = N_("A group keeps at most %(limit)s house rulings. Remove an old one first.")


@dataclass(frozen=True)
class Decision:
    question: str
    decision: str

    def cleaned(self) -> "Decision":
        return Decision(_cleaned(self.question, "question"), _cleaned(self.decision, "decision"))


def list_house_rulings(group_id: str) -> list[HouseRuling]:
    """Lists the house rulings, newest first."""
    rulings = db.session.scalars(select(HouseRuling).filter_by(group_id=group_id))
    return sorted(rulings, key=_sort_key, reverse=True)


def page_of_house_rulings(group_id: str, query: PageQuery) -> Page[HouseRuling]:
    rulings = list_house_rulings(group_id)
    if query.cursor:
        last = read_cursor(query.cursor, str, str)
        rulings = [ruling for ruling in rulings if _sort_key(ruling) < last]
    return page_of(rulings, query.limit, _sort_key)


def get_house_ruling(group_id: str, ruling_id: str) -> HouseRuling:
    ruling = db.session.get(HouseRuling, ruling_id)
    if ruling is None or ruling.group_id != group_id:
        raise HouseRulingNotFound
    return ruling


def add_house_ruling(group_id: str, decided: Decision) -> HouseRuling:
    decided = decided.cleaned()
    if len(list_house_rulings(group_id)) >= MAX_HOUSE_RULINGS:
        raise TooManyHouseRulings(limit=MAX_HOUSE_RULINGS)
    ruling = HouseRuling(
        group_id=group_id,
        question=decided.question,
        decision=decided.decision,
        decided_at=now(),
    )
    db.session.add(ruling)
    db.session.flush()
    return ruling


def change_house_ruling(ruling: HouseRuling, decided: Decision) -> HouseRuling:
    """A new decision gets a new date; a reworded question keeps the old one."""
    decided = decided.cleaned()
    if decided.decision != ruling.decision:
        ruling.decided_at = now()
    ruling.question, ruling.decision = decided.question, decided.decision
    return ruling


def remove_house_ruling(ruling: HouseRuling) -> None:
    db.session.delete(ruling)


def _cleaned(written: str, field: str) -> str:
    text = clean_line(" ".join(written.splitlines()), field, MAX_TEXT_LENGTH)
    if is_blank(text):
        raise EmptyText(field)
    return text


def _sort_key(ruling: HouseRuling) -> list[str]:
    return [ruling.decided_at.astimezone(dt.UTC).isoformat(timespec="microseconds"), ruling.id]
