"""Answers kept under an Idempotency-Key, so that a retried write happens once."""

from datetime import timedelta
from typing import NamedTuple

from sqlalchemy import bindparam, delete, insert, select

from lama_scorer.errors import Invalid
from lama_scorer.i18n import N_
from lama_scorer.storage.columns import now
from lama_scorer.storage.database import connection
from lama_scorer.storage.models import Receipt
from lama_scorer.storage.prepared import Prepared

from .limits import RECEIPT_DAYS

# Who asks for a new group has none yet. The receipt is kept under the group that they got.
VISITOR = ""

_BY_KEY = select(Receipt.request_digest, Receipt.status, Receipt.headers, Receipt.body).where(
    Receipt.key == bindparam("key")
)
_FIND = Prepared(_BY_KEY.where(Receipt.group_id == bindparam("group_id")))
_FIND_FOR_VISITOR = Prepared(_BY_KEY.where(Receipt.request_digest == bindparam("request_digest")))
_INSERT = Prepared(insert(Receipt))


class Attempt(NamedTuple):
    group_id: str
    key: str
    request_digest: str


class Answer(NamedTuple):
    status: int
    headers: dict[str, str]
    body: bytes


class KeyReused(Invalid):
    code = "idempotency_key_reused"
    template = N_("This Idempotency-Key has already been used for a different request.")


def earlier_answer(attempt: Attempt) -> Answer | None:
    query = _FIND_FOR_VISITOR if attempt.group_id == VISITOR else _FIND
    found = query.first(**attempt._asdict())
    if found is None:
        return None
    if found.request_digest != attempt.request_digest:
        raise KeyReused
    return Answer(found.status, found.headers, found.body)


def keep_answer(attempt: Attempt, answer: Answer) -> None:
    _INSERT.run(**attempt._asdict(), **answer._asdict(), created_at=now())


def forget_old_receipts(group_id: str) -> None:
    is_old = Receipt.created_at < now() - timedelta(days=RECEIPT_DAYS)
    connection().execute(delete(Receipt).filter_by(group_id=group_id).where(is_old))
