"""The blueprint class of the API: it reads bodies strictly and reports faults as problems."""

import json
from collections.abc import Iterator
from typing import Any, NoReturn

import flask_smorest
from flask import Request, request
from marshmallow import Schema, ValidationError
from webargs.flaskparser import FlaskParser

from lama_scorer.errors import Malformed
from lama_scorer.i18n import N_, translate
from lama_scorer.scorebook.players import get_player
from lama_scorer.scorebook.stored_game import load_game
from lama_scorer.server.access import group_id
from lama_scorer.server.problems import InvalidFields


class UnreadableJson(Malformed):
    code = "unreadable_json"
    template = N_("The request is not readable JSON.")


class _Parser(FlaskParser):
    def load_json(self, req: Request, schema: Schema) -> Any:
        """Reads JSON under any content type, which spares curl users a header."""
        body = req.get_data()
        try:
            return json.loads(body) if body else {}
        except (ValueError, RecursionError) as error:
            raise UnreadableJson from error

    def handle_error(self, error: ValidationError, *args: Any, **kwargs: Any) -> NoReturn:
        _require_own_things(request.view_args or {})
        (by_field,) = error.messages_dict.values()
        raise InvalidFields(dict(_flattened(by_field, ())))


class Resource(flask_smorest.Blueprint):  # type: ignore[misc]
    ARGUMENTS_PARSER = _Parser()

    def __init__(self, name: str, description: str) -> None:
        super().__init__(name, __name__, description=description)

    def arguments(self, schema: type[Schema] | Schema, **options: Any) -> Any:
        """Builds the schema once, as webargs would otherwise do so for every request."""
        return super().arguments(schema() if isinstance(schema, type) else schema, **options)


def _require_own_things(path: dict[str, Any]) -> None:
    """Another group's game or player is 404, whatever else is wrong with the request."""
    if "game_id" in path:
        load_game(group_id(), path["game_id"], even_deleted=True)
    elif "player_id" in path:
        get_player(group_id(), path["player_id"])


def _flattened(messages: Any, path: tuple[str, ...]) -> Iterator[tuple[str, list[str]]]:
    if isinstance(messages, dict):
        for name, inner in messages.items():
            yield from _flattened(inner, path if name == "_schema" else (*path, str(name)))
    else:
        yield ".".join(path) or "body", list(map(translate, messages))
