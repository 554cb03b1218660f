"""Runs flows.py in WebKit and in Firefox, and restarts.py for each.

Each run has namespaces of its own. With loopback as its only network a browser cannot call out,
lama.test is mapped in a private /etc/hosts, and whatever the run started ends with it.
"""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.server import ROOT, process_environment

PROGRAMS = {"webkit": ("WebKitWebDriver", "Xvfb"), "firefox": ("geckodriver", "firefox-esr")}
UNSHARE = ["unshare", "--map-root-user", "--net", "--mount-proc", "--pid", "--fork", "--kill-child"]
# WebKit resolves no name where 127.0.0.1 is the only address.
SET_UP = """ip link set lo up && ip address add 127.0.0.2/8 dev lo &&
    mount --bind "$0" /etc/hosts && "$@" """


def run_isolated(command, folder, **variables):
    hosts = folder / "hosts"
    hosts.write_text("127.0.0.1 localhost lama.test\n")
    return subprocess.run(
        [*UNSHARE, "sh", "-c", SET_UP, hosts, *command],
        env=process_environment(variables),
        cwd=ROOT,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=900,
    )


@pytest.mark.parametrize("engine", PROGRAMS)
def test_the_main_flows(engine, tmp_path):
    if missing := [name for name in ("unshare", "ip", *PROGRAMS[engine]) if not shutil.which(name)]:
        pytest.skip(f"Not found, so {engine} was not tried: {', '.join(missing)}")
    if (probe := run_isolated(["true"], tmp_path)).returncode:
        pytest.skip(f"No namespace could be made, so {engine} was not tried: {probe.stdout}")
    folder = Path(__file__).parent
    tests = [folder / "flows.py", f"{folder / 'restarts.py'}::test_{engine}_opens_the_offline_page"]
    options = ["-q", "--tb=short", "-p", "no:cacheprovider", f"--basetemp={tmp_path / 'flows'}"]
    command = [sys.executable, "-m", "pytest", *tests, *options]
    run = run_isolated(command, tmp_path, LAMA_TEST_ENGINE=engine)
    assert run.returncode == 0, run.stdout
