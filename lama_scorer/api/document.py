"""The OpenAPI document."""

import re
from typing import Any

from flask import Flask, Response, current_app, jsonify
from flask_smorest import Api
from werkzeug.routing import Rule

from lama_scorer.server.access import public

from .fields import ProblemSchema
from .resource import Resource

meta = Resource("server", "The server itself")

_DESCRIPTION = """\
An unofficial scorekeeper for the card game L.A.M.A.

## Keys

Send one of your group's keys as
`Authorization: Bearer <key>`; a key is the last part of a join link."""
_PROBLEM = {
    "description": "A problem, as in RFC 9457",
    "content": {"application/problem+json": {"schema": {"$ref": "#/components/schemas/Problem"}}},
}


def _parameter(name: str, place: str, kind: str, description: str) -> dict[str, Any]:
    return {"name": name, "in": place, "description": description, "schema": {"type": kind}}


_SHARED_PARAMETERS = {
    "IdempotencyKey": _parameter(
        "Idempotency-Key", "header", "string", "A retry with the same key gets the first answer."
    ),
    "DryRun": _parameter("dry_run", "query", "boolean", "Answer as if, and change nothing."),
    "IfMatch": _parameter("If-Match", "header", "string", "The ETag last read; 412 when stale."),
}


class DocumentedApi(Api):  # type: ignore[misc]
    """Adds to each operation what the access and write decorators know about it."""

    ERROR_SCHEMA = ProblemSchema
    DEFAULT_ERROR_RESPONSE_NAME = None

    def __init__(self, app: Flask) -> None:
        app.config.update(API_TITLE="lama-scorer", API_VERSION="1", OPENAPI_VERSION="3.1.0")
        super().__init__(app, spec_kwargs={"info": {"description": _DESCRIPTION}})
        app.extensions["api"] = self
        components = self.spec.components
        components.security_scheme("key", {"type": "http", "scheme": "bearer"})
        components.response("Problem", _PROBLEM)
        for name, parameter in _SHARED_PARAMETERS.items():
            components.parameter(name, parameter["in"], parameter)

    def _register_error_handlers(self) -> None:
        """Registers none, because the app has one handler for the API and the pages."""

    def document(self) -> dict[str, Any]:
        document: dict[str, Any] = current_app.json.loads(
            current_app.json.dumps(self.spec.to_dict())
        )
        for rule in current_app.url_map.iter_rules():
            path = re.sub(r"<(?:\w+(?:\(.*?\))?:)?(\w+)>", r"{\1}", rule.rule)
            for method, operation in document["paths"].get(path, {}).items():
                if method.upper() in (rule.methods or ()):
                    view = current_app.view_functions[rule.endpoint]
                    _complete(operation, rule.endpoint, vars(view), _takes_if_match(rule, method))
        document["components"]["responses"] = {"Problem": _PROBLEM}
        return document


def _takes_if_match(rule: Rule, method: str) -> bool:
    """Every change to a game takes `If-Match`, and so does every edit of what people write."""
    is_written = re.search(r"/(nights|seasons|house-rulings|players)/<|/group$", rule.rule)
    return "game_id" in rule.arguments or bool(is_written and method != "post")


def _complete(operation: dict[str, Any], name: str, marks: dict[str, Any], is_edit: bool) -> None:
    operation["operationId"] = name.replace(".", "_")
    answers = {code: answer for code, answer in operation["responses"].items() if code < "400"}
    problem = {"$ref": "#/components/responses/Problem"}
    operation["responses"] = answers | {"4XX": problem, "503": problem}
    if role := marks["required_role"]:
        operation["security"] = [{"key": []}]
        needs = (
            f"Needs a {role} key, or a stronger one." if role != "host" else "Needs the host key."
        )
        operation["description"] = f"{operation.get('description', '')}\n\n{needs}".strip()
    if marks.get("is_write"):
        shared = ["IdempotencyKey", "DryRun", *["IfMatch"] * is_edit]
        references = [{"$ref": f"#/components/parameters/{name}"} for name in shared]
        operation["parameters"] = [*operation.get("parameters", ()), *references]


@meta.get("/openapi.json")
@public
@meta.response(200, {"type": "object"})
def openapi() -> Response:
    """This document"""
    return jsonify(current_app.extensions["api"].document())
