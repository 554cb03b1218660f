"""The limits of an imported file, what stops a whole import, and what stops one game of it."""

from collections.abc import Iterator
from contextlib import contextmanager

from lama_scorer.errors import Conflict, Invalid, NotFound, TooLarge
from lama_scorer.i18n import N_, describe

# docs/file-formats.md states these. Together they keep an import within 512 MB of memory.
MAX_GAMES = 20_000
MAX_PLAYERS = 5_000
MAX_SHEET_LINES = 110_000
MAX_SHEET_CELLS = 500_000
MAX_COLUMNS = 1_000
MAX_EXPORT_LINES = 250_000
MAX_NESTING = 32
MAX_JSON_VALUES = 3_000_000  # An object counts as three.
MAX_XML_TAGS = 500_000
MAX_XML_ATTRIBUTES = 1_000_000
MAX_UNPACKED_BYTES = 50 * 1024 * 1024
MAX_ZIP_ENTRIES = 2_000
MAX_FORMATTING = 100_000  # the XML elements of a workbook that are not cells
# Longer than anything that is stored, so what is cut off here is refused as too long anyway.
MAX_TEXT_LENGTH = 500

_EXCERPT_LENGTH = 30


class UnreadableFile(Invalid):
    code = "unreadable_file"

    def __init__(self, template: str, **details: object) -> None:
        self.template = template
        super().__init__(**details)


class OverTheLimit(UnreadableFile):
    code = "over_the_limit"


class FileTooLarge(TooLarge):
    template = N_(
        "The file is larger than %(megabytes)s MB. Split it, and import the parts. An export from "
        "here can be imported whole with the command: lama-scorer import FILE"
    )


class GroupKeptChanging(Conflict):
    code = "group_kept_changing"
    template = N_("The group changed during the import, so nothing was imported. Try again.")


class ImportNotFound(NotFound):
    template = N_("There is no such import. It may have been undone already.")


class BadGame(Exception):
    """One game cannot be imported. `cell` is the address to look at, in a sheet."""

    def __init__(self, reason: str, cell: str | None = None) -> None:
        super().__init__(reason)
        self.reason, self.cell = reason, cell


@contextmanager
def blaming(cell: str) -> Iterator[None]:
    """Report what the scorebook refuses as a fault of one cell."""
    try:
        yield
    except Invalid as refusal:
        if isinstance(refusal, UnreadableFile):
            raise
        raise BadGame(describe(refusal), cell) from refusal


def excerpt(written: object) -> str:
    """A file's text, made short and harmless enough to quote in a message or a terminal."""
    text = str(written)
    shown = "".join(char if char.isprintable() else " " for char in text[:_EXCERPT_LENGTH])
    return shown + "…" * (len(text) > _EXCERPT_LENGTH)
