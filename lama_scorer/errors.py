"""The kinds of refusal. Each concrete error adds a stable `code` and a message `template`."""

from collections.abc import Mapping
from typing import ClassVar

from lama_scorer.scoring.wording import N_


class Refusal(Exception):
    status: ClassVar[int]
    code: str
    template: str
    field: str | None = None
    members: Mapping[str, object] = {}  # These are further members of the JSON problem.

    def __init__(self, **details: object) -> None:
        super().__init__(self.template % details)
        self.details = details


class Malformed(Refusal):
    status = 400


class Unauthorized(Refusal):
    status = 401


class Forbidden(Refusal):
    status = 403


class NotFound(Refusal):
    status, code = 404, "not_found"
    template = N_("There is nothing at this address.")


class Conflict(Refusal):
    status = 409


class Stale(Refusal):
    status, code = 412, "stale"
    template = N_("Another phone has changed this game meanwhile. Look at it, then try again.")


class TooLarge(Refusal):
    status, code = 413, "too_large"
    template = N_("That is more than can be sent at once.")


class Invalid(Refusal):
    status = 422


class TooManyAttempts(Refusal):
    status, code = 429, "too_many_attempts"
    template = N_("Too many attempts. Wait a while, then try again.")


class Unavailable(Refusal):
    status = 503


class SetupError(Exception):
    """A fault in how the server is set up. The message tells its owner what to do."""
