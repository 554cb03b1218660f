"""The REST API, with a module or folder for each subject and its schemas beside it.

A view takes a typed value from a schema, calls one function below, and returns a value for a
schema to dump. Start at `games/rounds.py`. `fields`, `resource`, `writes` and `edits` hold what
views share, and `document` completes the OpenAPI document.
"""

from flask import Flask

from . import editions, games, groups, health, history, players, rules, transfer
from .document import DocumentedApi, meta

PREFIX = "/api/v1"
_BLUEPRINTS = (
    *games.blueprints,
    players.blueprint,
    groups.blueprint,
    editions.blueprint,
    *rules.blueprints,
    *history.blueprints,
    *transfer.blueprints,
    health.blueprint,
    meta,
)


def init_api(app: Flask) -> None:
    api = DocumentedApi(app)
    for blueprint in _BLUEPRINTS:
        api.register_blueprint(blueprint, url_prefix=PREFIX)
