"""Printing a group's links, with a QR code that a phone can scan off any terminal."""

import shutil
import sys
from contextlib import suppress
from itertools import zip_longest
from pathlib import Path

import click
import segno

from lama_scorer.config import DEFAULT_PORT, settings
from lama_scorer.files import PRIVATE, whole_file
from lama_scorer.i18n import _, speaking
from lama_scorer.scorebook.keys import Role, keys_of
from lama_scorer.server.addresses import EVERY_ADDRESS, join_link, listening_url
from lama_scorer.storage.models import Group

from .running import terminal_language

_LAST_ADDRESS = "last-address"
# Themes redefine the first 16 colours, and these two of the 256 stay black and white.
_BLACK, _WHITE = 16, 231
_BORDER = 2

Address = tuple[str, int]


def remember_address(address: Address) -> None:
    """Saves the address, so that links which other commands print lead to this server."""
    # With another database there may be no data folder.
    with suppress(OSError), whole_file(settings().data_dir / _LAST_ADDRESS) as temporary:
        temporary.write_text("{} {}".format(*address))


def last_address() -> Address:
    try:
        host, port = (settings().data_dir / _LAST_ADDRESS).read_text().split()
        return host, int(port)
    except (OSError, ValueError):
        return EVERY_ADDRESS[0], DEFAULT_PORT


def server_url() -> str:
    return listening_url(*last_address())


def print_links(group: Group, base_url: str, named_url: str | None = None) -> None:
    keys = keys_of(group.id)
    links = {role: join_link(base_url, key) for role, key in keys.items()}
    with speaking(terminal_language()):
        player = _labelled(_("Player link, to keep score:"), links[Role.PLAYER])
        others = _labelled(_("Viewer link, only to watch:"), links[Role.VIEWER])
        host = _labelled(_("Host link, for settings; keep it to yourself:"), links[Role.HOST])
        if named_url:
            label = _("Player link by this machine’s name, which outlasts a new address:")
            others += _labelled(label, join_link(named_url, keys[Role.PLAYER]))
        lines = player + others + host
        if sys.stdout.isatty():
            columns, rows = shutil.get_terminal_size()
            rows -= 1  # The cursor needs a row of its own.
            code = terminal_lines(links[Role.PLAYER], columns, rows - len(lines))
            is_in_sight = len(code + lines) <= rows
            lines = code + lines if is_in_sight else others + code + player + host
            lines = _offer_picture(group, links[Role.PLAYER]) + lines
        click.echo("\n".join(["", click.style(group.name, bold=True), "", *lines]))


def _offer_picture(group: Group, link: str) -> list[str]:
    picture = settings().data_dir / f"qr-code-{group.id}.png"
    try:
        save_picture(link, picture)
    except OSError:
        return []
    return _labelled(_("The QR code as a picture:"), picture.as_uri())


def _labelled(label: str, link: str) -> list[str]:
    return [label, f"  {link}"]


def terminal_lines(link: str, columns: int, rows: int) -> list[str]:
    """Draws the QR code with whole cells if it fits, as half blocks may leave gaps."""
    modules = [list(row) for row in segno.make(link, error="L").matrix_iter(border=_BORDER)]
    if len(modules) <= rows and 2 * len(modules) <= columns:
        return ["".join(2 * _cell(dark, dark) for dark in row) for row in modules]
    pairs = zip_longest(modules[::2], modules[1::2], fillvalue=[0] * len(modules))
    return ["".join(map(_cell, upper, lower)) for upper, lower in pairs]


def _cell(upper: int, lower: int) -> str:
    """Draws two squares of the code, one above the other, in one character cell.

    Terminals may leave a gap above a glyph, so the upper square is the cell's background.
    """
    glyph = "▄" if upper != lower else "█" if upper else " "
    return click.style(glyph, bg=_BLACK if upper else _WHITE, fg=_BLACK if lower else _WHITE)


def save_picture(link: str, target: Path) -> None:
    with whole_file(target, PRIVATE) as temporary:
        segno.make(link, error="M").save(str(temporary), kind="png", scale=12)
