"""The docs' examples are run, and their lists are compared with the code."""

import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from lama_scorer.cli import main
from tests.support.docs import code_block, page
from tests.support.server import ROOT, process_environment


@pytest.mark.skipif(
    not (shutil.which("bash") and shutil.which("curl")), reason="Needs bash and curl."
)
def test_the_curl_walk_through_prints_what_it_says(environ, server):
    script = code_block("api.md", "bash")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    printed = subprocess.check_output(
        ["bash", "-euc", f'lama-scorer() {{ python -m lama_scorer "$@"; }}\n{script}'],
        env=process_environment(environ) | {"BASE": server.url, "PATH": path},
        cwd=ROOT,
        text=True,
    )
    assert printed.splitlines() == re.findall(r"^# (.*)", script, re.MULTILINE)


def test_the_library_examples_give_what_they_say():
    examples = doctest.DocTestParser().get_doctest(
        code_block("api.md", "pycon"), {}, "api", None, 0
    )
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert (failed, attempted > 5) == (0, True)


def test_every_setting_and_command_is_documented():
    settings = set(re.findall(r"LAMA_[A-Z_]+", (ROOT / "lama_scorer/config.py").read_text()))
    assert set(re.findall(r"^\| `(LAMA_[A-Z_]+)`", page("hosting.md"), re.MULTILINE)) == settings
    for command in main.commands:
        assert re.search(f"`(lama-scorer )?{command}[ `]", page("hosting.md")), command


def test_links_between_the_docs_lead_somewhere():
    for source in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
        for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", source.read_text(encoding="utf-8")):
            assert (source.parent / target).exists(), f"{source.name}: {target}"
