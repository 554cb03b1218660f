import re

from .server import ROOT


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def code_block(name, language):
    return re.search(f"^```{language}\n(.*?)^```", page(name), re.MULTILINE | re.DOTALL)[1]
