"""What is the same for every app, done once: importing, reading catalogues, compiling templates.

Each test still gets an app, and each server a process, of its own.
"""

import os
import sys
import time

from flask import Flask
from jinja2 import FileSystemBytecodeCache

from lama_scorer import i18n
from lama_scorer.cli import main

for code in i18n.LANGUAGES:
    i18n.catalogue(code)


def share_compiled_templates(folder):
    Flask.jinja_options = {"bytecode_cache": FileSystemBytecodeCache(folder)}


def run_command(arguments, variables, log_path, jinja_options):
    """Runs a command in a process that was forked from one that has imported this module."""
    os.environ.clear()
    os.environ.update(variables)
    if hasattr(time, "tzset"):
        time.tzset()
    with log_path.open("a") as log:
        for stream in (sys.stdout, sys.stderr):
            os.dup2(log.fileno(), stream.fileno())
    Flask.jinja_options = jinja_options
    main(arguments)
