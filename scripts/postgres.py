"""A throwaway PostgreSQL cluster on loopback, for the tests and the benchmark.

To run a command with LAMA_TEST_POSTGRES pointing at one:

    python -m scripts.postgres pytest tests/integration
"""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


def programs() -> Path | None:
    """Finds PostgreSQL's programs, which Debian keeps off the PATH."""
    found = shutil.which("initdb") or max(
        map(str, Path("/usr/lib/postgresql").glob("*/bin/initdb")), default=None
    )
    return Path(found).parent if found else None


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


class Cluster:
    def __init__(self, folder: Path, durable: bool) -> None:
        self.folder, self.port = folder, free_port()
        self.url = f"postgresql://postgres@127.0.0.1:{self.port}/postgres"
        # PostgreSQL refuses to run as root.
        self._owner = "postgres" if os.geteuid() == 0 else None
        if self._owner:
            shutil.chown(folder, self._owner)
        options = "--auth=trust --username=postgres --encoding=UTF8 --locale=C.UTF-8 --no-sync"
        self._run("initdb", *options.split())
        with (folder / "data/postgresql.conf").open("a") as settings:
            settings.write(
                f"listen_addresses = '127.0.0.1'\nport = {self.port}\n"
                f"unix_socket_directories = ''\nfsync = {durable}\n"
            )

    def start(self) -> None:
        self._run("pg_ctl", "start", "--log=log")

    def stop(self) -> None:
        self._run("pg_ctl", "stop", "--mode=immediate")

    def _run(self, program: str, *arguments: str) -> None:
        command = [str((programs() or Path()) / program), "--pgdata=data", *arguments]
        quiet = subprocess.DEVNULL
        subprocess.run(command, check=True, cwd=self.folder, user=self._owner, stdout=quiet)


@contextmanager
def running_cluster(*, durable: bool = False) -> Iterator[Cluster]:
    with tempfile.TemporaryDirectory() as folder:
        cluster = Cluster(Path(folder), durable)
        cluster.start()
        try:
            yield cluster
        finally:
            cluster.stop()


if __name__ == "__main__":
    with running_cluster() as running:
        status = subprocess.call(sys.argv[1:], env=os.environ | {"LAMA_TEST_POSTGRES": running.url})
    sys.exit(status)
