"""The real command, in a process of its own."""

import multiprocessing
import os
import socket
import subprocess
import sys
import time
from pathlib import Path

import requests
from flask import Flask

from scripts.postgres import free_port

from . import warm
from .client import hands

ROOT = Path(__file__).parents[2]
COMMAND = [sys.executable, "-m", "lama_scorer"]


def process_environment(environ):
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("LAMA_")}
    return inherited | {"LC_ALL": "C.UTF-8"} | environ


def run_command(environ, *arguments, **options):
    return subprocess.run(
        [*COMMAND, *map(str, arguments)],
        env=process_environment(environ),
        cwd=ROOT,
        capture_output=True,
        encoding="utf-8",
        timeout=120,
        **options,
    )


def wait_until(is_done, seconds=60):
    """Polls for something that another process does without giving a sign."""
    deadline = time.monotonic() + seconds
    while not (result := is_done()):
        assert time.monotonic() < deadline, "It did not happen in time."
        time.sleep(0.02)
    return result


class Server:
    def __init__(self, environ, log_path, root=ROOT):
        self.environ, self.log_path, self.root = environ, log_path, root
        self.port = free_port()

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def command(self):
        return [*COMMAND, "serve", "--host", "127.0.0.1", "--port", str(self.port)]

    def launch(self):
        with self.log_path.open("a") as log:
            return subprocess.Popen(
                self.command(),
                env=process_environment(self.environ),
                cwd=self.root,
                stdout=log,
                stderr=log,
            )

    def is_listening(self):
        assert self.process.poll() is None, f"It did not start:\n{self.log_path.read_text()}"
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def start(self):
        self.process = self.launch()
        wait_until(self.is_listening)
        return self

    def stop(self):
        """Stops it cleanly, as a shutdown would."""
        self.process.terminate()
        self.process.wait()

    def kill(self):
        self.process.kill()
        self.process.wait()

    __enter__ = start

    def __exit__(self, *_error):
        self.kill()


class WithWorkers(Server):
    kill = Server.stop  # A clean stop takes its workers along.


_FORKS = multiprocessing.get_context("spawn" if sys.platform == "win32" else "forkserver")
_FORKS.set_forkserver_preload([warm.__name__])


class _Fork(_FORKS.Process):
    def poll(self):
        return self.exitcode

    def wait(self):
        self.join()


class WarmServer(Server):
    """`serve` in a process that need not import anything, which saves each test two seconds."""

    def launch(self):
        if self.root != ROOT:  # Another release must be imported afresh.
            return super().launch()
        arguments, variables = self.command()[len(COMMAND) :], process_environment(self.environ)
        work = (arguments, variables, self.log_path, Flask.jinja_options)
        self.log_path.touch()
        process = _Fork(target=warm.run_command, args=work)
        process.start()
        return process


def post_round(server, family, game, number):
    """The first two players take turns to go out, so the game goes on and on."""
    written = (1, 0) if number % 2 else (0, 1)
    return requests.post(
        f"{server.url}/api/v1/games/{game['id']}/rounds",
        json={"number": number, "hands": hands(game, *written)},
        headers=family.player.headers,
        timeout=30,
    )


def health(server):
    return requests.get(f"{server.url}/api/v1/health", timeout=30)
