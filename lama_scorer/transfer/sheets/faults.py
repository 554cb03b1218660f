"""Telling of a game's bad cells, so that they can be found in a text as in a spreadsheet."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from lama_scorer.i18n import _

from ..errors import BadGame, excerpt
from ..tables import Cell

_MOST_TOLD = 5


class Fault(NamedTuple):
    cell: Cell
    name: str
    reason: str


def refusal_of(faults: Iterable[Fault]) -> BadGame:
    """One line for each fault, from the top of the sheet."""
    ordered = sorted(faults, key=lambda fault: (fault.cell.row, fault.cell.column))
    told = ordered[:_MOST_TOLD]
    lines = list(map(_with_place, told))
    if count := len(ordered) - len(told):
        lines.append(_("and %(count)s more", count=count))
    return BadGame("\n".join(lines), ", ".join(dict.fromkeys(f.cell.address for f in told)))


def _with_place(fault: Fault) -> str:
    line, reason = fault.cell.row, fault.reason
    if re.search(rf"(?<!\S){re.escape(fault.name)}(?!\w)", reason):
        return _("Line %(line)s: %(reason)s", line=line, reason=reason)
    player = excerpt(fault.name)
    return _("Line %(line)s, %(player)s: %(reason)s", line=line, player=player, reason=reason)
