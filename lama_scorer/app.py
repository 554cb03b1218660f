"""The app factory."""

from flask import Flask, Response, request
from flask.json.provider import DefaultJSONProvider
from werkzeug.middleware.proxy_fix import ProxyFix

from lama_scorer import api, web
from lama_scorer.config import MAX_BODY_BYTES, Settings, load_settings
from lama_scorer.server.access import init_rate_limits
from lama_scorer.server.daily_backups import init_daily_backups
from lama_scorer.server.guards import install_guards
from lama_scorer.server.problems import problem_for
from lama_scorer.storage.health import open_storage


class _JsonInWrittenOrder(DefaultJSONProvider):
    sort_keys = False


def create_app(settings: Settings | None = None) -> Flask:
    settings = settings or load_settings()
    app = Flask(__name__, static_folder=None, template_folder="web/templates")
    app.json = _JsonInWrittenOrder(app)
    app.config.update(SETTINGS=settings, MAX_CONTENT_LENGTH=MAX_BODY_BYTES)
    if proxies := settings.trusted_proxies:
        app.wsgi_app = ProxyFix(app.wsgi_app, x_for=proxies, x_proto=1, x_host=1)  # type: ignore[method-assign]

    open_storage(app, settings)
    init_daily_backups(app)

    install_guards(app)
    init_rate_limits(app, settings.rate_limit_storage)
    api.init_api(app)
    web.init_web(app)
    app.register_error_handler(Exception, _answer_error)
    return app


def _answer_error(error: Exception) -> Response:
    problem = problem_for(error)
    if request.path.startswith(api.PREFIX):
        return problem.as_json()
    try:
        return web.error_page(problem)
    except Exception as failure:  # That page needs the database, which may be gone.
        return web.error_page(problem_for(failure))
