"""The built-in server: waitress, set up for many phones that each poll once a second."""

import json
import logging
import socket
from typing import Any

import waitress
from flask import Flask
from waitress.channel import HTTPChannel
from waitress.task import ErrorTask
from werkzeug.http import parse_accept_header

from lama_scorer.config import MAX_UPLOAD_BYTES
from lama_scorer.errors import TooLarge
from lama_scorer.i18n import best_language, speaking

from .problems import problem_for

THREADS = 8
MAX_CONNECTIONS = 500  # select() on Windows watches at most 512.


class _ErrorTask(ErrorTask):  # type: ignore[misc]
    def execute(self) -> None:
        """Words waitress's refusal of too large a body as the app would, which never sees it."""
        if self.request.error.code != TooLarge.status:
            super().execute()
            return
        accepted = parse_accept_header(self.request.headers.get("ACCEPT_LANGUAGE"))
        with speaking(best_language(accepted.values())):
            body = json.dumps(problem_for(TooLarge()).as_dict()).encode()
        self.status, self.content_length = "413 Content Too Large", len(body)
        self.response_headers += [("Content-Type", "application/problem+json")]
        self.set_close_on_finish()
        self.write(body)


class _Channel(HTTPChannel):  # type: ignore[misc]
    error_task_class = _ErrorTask


def create_server(app: Flask, host: str, port: int) -> Any:
    """Returns a server that is already listening, and that answers once `run()` is called."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    server = waitress.create_server(
        app,
        sockets=[socket.create_server((host, port), family=family)],
        threads=THREADS,
        connection_limit=MAX_CONNECTIONS,
        channel_timeout=30,
        max_request_body_size=MAX_UPLOAD_BYTES + 1,  # Waitress refuses a body of exactly this size.
        clear_untrusted_proxy_headers=False,  # The app decides whom to trust.
        ident="lama-scorer",
    )
    server.channel_class = _Channel
    return server
