"""Answers kept under an Idempotency-Key, so that a retried write happens once."""

from datetime import timedelta
from typing import NamedTuple

from sqlalchemy import delete, select

from lama_scorer.errors import Invalid
from lama_scorer.i18n import N_
from lama_scorer.storage.columns import now
from lama_scorer.storage.database import db
from lama_scorer.storage.models import Receipt

from .limits import RECEIPT_DAYS

# A visitor who asks for a new group has no group id yet. The receipt is kept under the new one.
VISITOR = ""


class Attempt(NamedTuple):
    group_id: str
    key: str
    request_digest: str


class KeyReused(Invalid):
    code = "idempotency_key_reused"
    template = N_("This Idempotency-Key has already been used for a different request.")


def find_receipt(attempt: Attempt) -> Receipt | None:
    if attempt.group_id == VISITOR:
        same = select(Receipt).filter_by(key=attempt.key, request_digest=attempt.request_digest)
        found = db.session.scalar(same)
    else:
        found = db.session.get(Receipt, (attempt.key, attempt.group_id))
    if found and found.request_digest != attempt.request_digest:
        raise KeyReused
    return found


def save_receipt(attempt: Attempt, status: int, headers: dict[str, str], body: bytes) -> None:
    db.session.add(Receipt(**attempt._asdict(), status=status, headers=headers, body=body))


def forget_old_receipts(group_id: str) -> None:
    is_old = Receipt.created_at < now() - timedelta(days=RECEIPT_DAYS)
    db.session.execute(delete(Receipt).filter_by(group_id=group_id).where(is_old))
