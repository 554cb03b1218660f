"""The pages. They read through the scorebook, and write by calling the API from the browser.

There is a module or folder for each subject; start with `home`. `templating` lists what templates
can use, `assets` serves the scripts and styles in static/, and `phone` sets the cookies.
"""

from flask import Flask, Response, make_response, render_template

from lama_scorer.server.problems import Problem

from . import api_docs, assets, games, groups, history, home, offline, phone, rules, transfer
from .templating import init_templates

_BLUEPRINTS = (
    assets.blueprint,
    offline.blueprint,
    home.blueprint,
    phone.blueprint,
    *games.blueprints,
    groups.blueprint,
    api_docs.blueprint,
    rules.blueprint,
    *history.blueprints,
    *transfer.blueprints,
)


def init_web(app: Flask) -> None:
    init_templates(app)
    for blueprint in _BLUEPRINTS:
        app.register_blueprint(blueprint)


def error_page(problem: Problem) -> Response:
    page = render_template("error.html", problem=problem)
    return make_response(page, problem.status, problem.headers)
