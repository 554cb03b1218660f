"""Any exception as a problem: a status, a stable code and a translated sentence."""

import logging
from collections.abc import Mapping
from dataclasses import dataclass, field
from http import HTTPStatus

from flask import Response, jsonify, request
from werkzeug.exceptions import HTTPException, MethodNotAllowed

from lama_scorer.errors import NotFound, Refusal, TooLarge
from lama_scorer.i18n import N_, _, describe, language
from lama_scorer.scoring import HOUSE_RULES
from lama_scorer.storage.health import storage_refusal
from lama_scorer.storage.watch import DatabaseFault

logger = logging.getLogger("lama_scorer")
_STORAGE_RETRY_SECONDS = 2
_FIELD_LABELS = {rule.name: rule.label for rule in HOUSE_RULES} | {
    "cards": N_("Cards"),
    "date": N_("Date"),
    "decision": N_("Decision"),
    "edition": N_("Edition"),
    "location": N_("Place"),
    "name": N_("Name"),
    "note": N_("Note"),
    "place": N_("Place"),
    "players": N_("Players"),
    "points": N_("Points"),
    "q": N_("Question"),
    "question": N_("Question"),
    "since": N_("From"),
    "started_at": N_("Date and time"),
    "starting_points": N_("Starting points"),
    "timezone": N_("Time zone"),
    "title": N_("Title"),
    "total": N_("Total"),
    "until": N_("Until"),
    "year": N_("Year"),
}


@dataclass
class Problem:
    status: int
    code: str
    detail: str
    errors: dict[str, list[str]] = field(default_factory=dict)
    headers: dict[str, str] = field(default_factory=dict)
    members: Mapping[str, object] = field(default_factory=dict)

    def as_dict(self) -> dict[str, object]:
        return {
            "type": "about:blank",
            "title": HTTPStatus(self.status).phrase,
            "status": self.status,
            "code": self.code,
            "detail": self.detail,
            "errors": self.errors,
            **self.members,
        }

    def as_json(self) -> Response:
        response = jsonify(self.as_dict())
        response.status_code, response.mimetype = self.status, "application/problem+json"
        response.headers.update(self.headers | {"Content-Language": language()})
        return response


class InvalidFields(Refusal):
    """A request of the wrong shape. `errors` holds translated messages by dotted field name."""

    status, code = 422, "invalid_fields"
    template = N_("%(field)s: %(reason)s")

    def __init__(self, errors: dict[str, list[str]]) -> None:
        name, messages = next(iter(errors.items()))
        super().__init__(field=_field_label(name), reason=messages[0])
        self.errors = errors


def _field_label(dotted: str) -> str:
    """Returns the label that forms give this field, or else its technical name."""
    labels = (_FIELD_LABELS[name] for name in reversed(dotted.split(".")) if name in _FIELD_LABELS)
    label = next(labels, None)
    return _(label) if label else dotted


def problem_for(error: Exception) -> Problem:
    if not isinstance(error, Refusal | HTTPException):
        error = storage_refusal(error) or error
    if isinstance(error, DatabaseFault):
        error = error.without_folders()
    elif isinstance(error, HTTPException) and error.code in (404, 413):
        error = NotFound() if error.code == 404 else TooLarge()
    if isinstance(error, Refusal):
        return _of_refusal(error)
    if isinstance(error, HTTPException) and error.code and error.code < 500:
        problem = Problem(error.code, error.name.lower().replace(" ", "_"), "")
        problem.detail = _("That cannot be done at this address.")
        if isinstance(error, MethodNotAllowed):
            problem.headers["Allow"] = ", ".join(error.valid_methods or ())
        return problem
    # The route is logged, and not the path, which may hold a key.
    logger.error("%s %s failed", request.method, request.url_rule, exc_info=error)
    return Problem(500, "server_error", _("Something went wrong on our side. Try again."))


def _of_refusal(refusal: Refusal) -> Problem:
    problem = Problem(refusal.status, refusal.code, describe(refusal), members=refusal.members)
    if isinstance(refusal, InvalidFields):
        problem.errors = refusal.errors
    elif refusal.status == 422:
        problem.errors = {refusal.field or "body": [problem.detail]}
    elif refusal.status == 401:
        problem.headers["WWW-Authenticate"] = "Bearer"
    elif refusal.status in (429, 503):
        seconds = refusal.details.get("retry_after", _STORAGE_RETRY_SECONDS)
        problem.headers["Retry-After"] = str(seconds)
    return problem
