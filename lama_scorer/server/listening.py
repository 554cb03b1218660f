"""The built-in server: waitress, set up for many phones that each poll once a second."""

import ctypes
import logging
import platform
import socket
from typing import Any

import waitress
from flask import Flask
from waitress.channel import HTTPChannel
from waitress.task import WSGITask

from lama_scorer.config import MAX_UPLOAD_BYTES

THREADS = 8
MAX_CONNECTIONS = 500  # select() on Windows watches at most 512
_M_ARENA_MAX = -8


class _KeepAliveTask(WSGITask):  # type: ignore[misc]
    """waitress hangs up after a 304, which would cost every poll a new connection."""

    def set_close_on_finish(self) -> None:
        client_stays = self.version == "1.1" and not self.request.connection_close
        if not (client_stays and self.status.startswith("304")):
            super().set_close_on_finish()


class _Channel(HTTPChannel):  # type: ignore[misc]
    task_class = _KeepAliveTask


def _share_one_heap() -> None:
    """glibc gives each thread a heap of its own and never shrinks it, though one runs at a time."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


def create_server(app: Flask, host: str, port: int) -> Any:
    """A server that is listening, and answers once `run()` is called."""
    _share_one_heap()
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    server = waitress.create_server(
        app,
        sockets=[socket.create_server((host, port), family=family)],
        threads=THREADS,
        connection_limit=MAX_CONNECTIONS,
        channel_timeout=30,
        # Above the app's own limit, so that a file slightly too large gets the app's answer.
        max_request_body_size=4 * MAX_UPLOAD_BYTES,
        clear_untrusted_proxy_headers=False,  # the app decides whom to trust
        ident="lama-scorer",
    )
    server.channel_class = _Channel
    return server
