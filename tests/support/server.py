"""The real command, in a process of its own."""

import os
import socket
import subprocess
import sys
import time
from pathlib import Path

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


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Server:
    def __init__(self, environ, log_path, root=ROOT):
        self.environ, self.log_path, self.root = environ, log_path, root
        self.port = free_port()

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def command(self):
        return [*COMMAND, "serve", "--host", "127.0.0.1", "--port", str(self.port)]

    def start(self):
        with self.log_path.open("a") as log:
            self.process = subprocess.Popen(
                self.command(),
                env=process_environment(self.environ),
                cwd=self.root,
                stdout=log,
                stderr=log,
            )
        deadline = time.monotonic() + 60
        while self.process.poll() is None and time.monotonic() < deadline:
            try:
                socket.create_connection(("127.0.0.1", self.port), timeout=1).close()
            except OSError:
                time.sleep(0.03)
            else:
                return self
        raise AssertionError(f"The server did not start:\n{self.log_path.read_text()}")

    def kill(self):
        self.process.kill()
        self.process.wait()

    __enter__ = start

    def __exit__(self, *_error):
        self.kill()
