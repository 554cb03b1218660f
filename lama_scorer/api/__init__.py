"""The REST API, one blueprint per resource."""

from flask import Flask

from . import changes, editions, games, groups, history, rounds, rules, seats, transfer
from .document import DocumentedApi, meta

PREFIX = "/api/v1"
_BLUEPRINTS = (
    games.blueprint,
    rounds.blueprint,
    seats.blueprint,
    changes.blueprint,
    groups.blueprint,
    editions.blueprint,
    *rules.blueprints,
    *history.blueprints,
    *transfer.blueprints,
    meta,
)


def init_api(app: Flask) -> None:
    api = DocumentedApi(app)
    for blueprint in _BLUEPRINTS:
        api.register_blueprint(blueprint, url_prefix=PREFIX)
