import json
import re

import jsonschema
import pytest
import schemathesis
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from tests.support.calls import CALLS, furnish_all
from tests.support.client import Api, Household, answered
from tests.support.routes import routes_of, url_of
from tests.support.server import ROOT

pytestmark = pytest.mark.postgres_too

CHECKED_IN = json.loads((ROOT / "docs/openapi.json").read_text())
CHECKS = [
    not_a_server_error,
    status_code_conformance,
    content_type_conformance,
    response_schema_conformance,
]


class Braces(dict):
    def __missing__(self, name):
        return f"{{{name}}}"


def test_the_checked_in_document_is_current(app):
    """If the change is meant, run: python -m scripts.write_openapi"""
    assert answered(Api(app).get("/openapi.json")) == CHECKED_IN


def test_every_api_route_is_in_the_document(app):
    routes = {url_of(route, Braces()) for route in routes_of(app) if " /api/v1/" in route}
    documented = {
        f"{method.upper()} {path}"
        for path, operations in CHECKED_IN["paths"].items()
        for method in operations.keys() - {"parameters"}
    }
    assert routes == documented


def test_every_operations_real_answer_fits_its_schema_and_holds_nothing_else(make_app):
    family = Household(make_app(LAMA_OPEN_SIGNUP="1"), "Family")
    values = furnish_all(family)
    for call in (call for call in CALLS if " /api/v1/" in call.route):
        method, path = url_of(call.route, Braces()).split()
        response = call.send(family.host, values)
        assert response.status_code < 300, (call.route, response.text)
        documented = CHECKED_IN["paths"][path][method.lower()]["responses"][
            str(response.status_code)
        ]
        if response.data:
            schema = documented["content"][response.mimetype]["schema"]
        if response.data and response.is_json:
            jsonschema.validate(response.json, schema | {"components": CHECKED_IN["components"]})


@pytest.mark.slow
def test_generated_requests_get_no_500_and_no_answer_off_the_schema(app, family):
    values = furnish_all(family)
    schema = schemathesis.openapi.from_wsgi("/api/v1/openapi.json", app)

    def probe(operation):
        cases = st.one_of(operation.as_strategy(generation_mode=mode) for mode in GenerationMode)

        @settings(max_examples=6, phases=[Phase.generate])
        @given(cases, st.sampled_from(["game_id", "active_game_id", None]))
        def check(case, game):
            if game:  # Otherwise the generated ids stay, and they exist nowhere.
                real = values | {"game_id": values[game]}
                case.path_parameters = {n: real[n] for n in re.findall(r"{(\w+)}", case.path)}
                case.headers.pop("If-Match", None)
            # These would take away what later operations need.
            if case.method == "DELETE" or "/keys/" in case.path:
                case.query = {"dry_run": "true"}
            response = case.call(headers=family.host.headers | {"Accept-Encoding": "identity"})
            case.validate_response(response, checks=CHECKS)

        check()

    for found in schema.get_all_operations():
        probe(found.ok())
