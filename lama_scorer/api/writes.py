"""What every write shares: one transaction, `Idempotency-Key` and `?dry_run=true`."""

import hashlib
from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import wraps
from typing import Any

from flask import Response, request

from lama_scorer.i18n import _
from lama_scorer.scorebook.groups import list_groups
from lama_scorer.scorebook.receipts import Attempt, find_receipt, save_receipt
from lama_scorer.server.access import group_id
from lama_scorer.server.problems import InvalidFields
from lama_scorer.storage.database import write_transaction

_KEPT_HEADERS = ("Content-Type", "ETag", "Location")
_FLAGS = {"true": True, "1": True, "false": False, "0": False}


def writes(
    view: Callable[..., Response],
    transaction: Callable[..., AbstractContextManager[None]] = write_transaction,
) -> Callable[..., Response]:
    """Runs the view in a write transaction, and answers a retry from its receipt.

    Put it below `@requires` and above `@arguments`, so that a retry is not validated again.
    """

    @wraps(view)
    def in_transaction(**path: Any) -> Response:
        request.get_data()  # A slow phone must not hold the lock while it sends.
        is_real = not is_dry_run()
        attempt = current_attempt(group_id()) if is_real else None
        with transaction(group_id(), commit=is_real):
            if attempt and (repeated := repeated_response(attempt)):
                return repeated
            response = view(**path)
            # A group that has deleted itself has nowhere to keep the answer.
            if attempt and (response.status_code != 204 or list_groups([attempt.group_id])):
                save_response(attempt, response)
        return response

    vars(in_transaction)["is_write"] = True
    return in_transaction


def is_dry_run() -> bool:
    written = request.args.get("dry_run", "false").lower()
    if written not in _FLAGS:
        raise InvalidFields({"dry_run": [_("This must be true or false.")]})
    return _FLAGS[written]


def current_attempt(owner_id: str) -> Attempt | None:
    key = request.headers.get("Idempotency-Key")
    if not key:
        return None
    digest = hashlib.sha256(f"{request.method} {request.full_path} ".encode())
    digest.update(request.get_data())
    return Attempt(owner_id, hashlib.sha256(key.encode()).hexdigest(), digest.hexdigest())


def repeated_response(attempt: Attempt) -> Response | None:
    receipt = find_receipt(attempt)
    if receipt is None:
        return None
    return Response(receipt.body, receipt.status, receipt.headers | {"Idempotent-Replayed": "true"})


def save_response(attempt: Attempt, response: Response) -> None:
    headers = {name: response.headers[name] for name in _KEPT_HEADERS if name in response.headers}
    save_receipt(attempt, response.status_code, headers, response.get_data())
