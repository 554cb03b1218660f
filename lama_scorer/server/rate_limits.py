"""Limits per address. Only failures and new groups are counted, so a valid key never waits."""

from flask import Flask, current_app, request
from limits import RateLimitItem, RateLimitItemPerHour, RateLimitItemPerMinute
from limits.errors import ConfigurationError
from limits.storage import storage_from_string
from limits.strategies import FixedWindowRateLimiter

from lama_scorer.errors import SetupError, TooManyAttempts

WRONG_KEYS = RateLimitItemPerMinute(60, namespace="wrong-keys")
NEW_GROUPS = RateLimitItemPerHour(10, namespace="new-groups")


def init_rate_limits(app: Flask, storage_url: str) -> None:
    try:
        storage = storage_from_string(storage_url)
    except ConfigurationError as error:
        raise SetupError(f"LAMA_RATE_LIMIT_STORAGE cannot be used: {error}") from error
    app.extensions["rate_limiter"] = FixedWindowRateLimiter(storage)


def count_attempt(limit: RateLimitItem) -> None:
    if not current_app.extensions["rate_limiter"].hit(limit, request.remote_addr or ""):
        raise TooManyAttempts(retry_after=limit.get_expiry())
