"""The modules that a page's script imports, so that the page can ask for all of them at once.

Left to itself, a browser learns of each level of imports only when the level before has arrived.
"""

import posixpath
import re
from functools import lru_cache

from .assets import STATIC, asset_url, release

_IMPORT = re.compile(r' from "(\.[^"]+)"')


def module_urls(*scripts: str) -> list[str]:
    """What the first script needs comes first."""
    names = (name for script in scripts for name in _modules(script, release()))
    return list(map(asset_url, dict.fromkeys(names)))


@lru_cache(maxsize=16)
def _modules(script: str, _release: str) -> list[str]:
    found = [script]
    for module in found:
        paths = _IMPORT.findall((STATIC / module).read_text(encoding="utf-8"))
        names = (posixpath.normpath(f"{posixpath.dirname(module)}/{path}") for path in paths)
        found += [name for name in names if name not in found]
    return found
