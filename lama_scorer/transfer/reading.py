"""Telling a file's format from its content, and handing it to that format's reader."""

import re
from collections.abc import Iterator
from itertools import chain, islice

from lama_scorer.i18n import N_

from .bgg import read_bgg
from .bgstats import is_bgstats, read_bgstats
from .decoding import UNKNOWN_FORMAT, decode, parse_json
from .errors import UnreadableFile
from .findings import Findings, FoundGame
from .own.csv_reading import is_own_header, read_csv
from .own.json_reading import is_own_json, read_json
from .rows import Tab, within_limits
from .sheets.reading import read_sheets
from .sheets.text import text_tab
from .workbooks import workbook_tabs

FORMATS = ("csv", "tsv", "xlsx", "bgstats", "bgsplay", "bgg", "lama-json", "lama-csv")

_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
# These are narrow, as a sheet may begin with a name or a title in brackets.
_JSON_START = re.compile(r'\{\s*(?:["}]|$)|\[\s*(?:[\[\]{"]|$)')
_XML_START = re.compile(r"<[?!]|<(?:\w+:)?(?:plays|errors?|html|table)\b")
# A chat puts a fence around a document, and a browser a sentence above it.
_AFTER_A_REMARK = re.compile(r'(?:(?![<{\[]).*\n){1,3}?\s*(?=\{\s*"|<\?xml|<plays)')
_TITLE_ROWS = 10


def read_file(data: bytes, findings: Findings) -> Iterator[FoundGame]:
    if data.startswith(_ZIP):
        findings.format = "xlsx"
        return _read_tabs(workbook_tabs(data), findings)
    if data.startswith(_OLD_OFFICE):
        raise UnreadableFile(
            N_("This is an old or password-protected Excel file. Save it as xlsx or CSV.")
        )
    text = decode(data)
    start = text.lstrip()
    if not start:
        raise UnreadableFile(N_("The file is empty."))
    if found := _AFTER_A_REMARK.match(start):
        start = text = start[found.end() :].rstrip().removesuffix("```")
    if _JSON_START.match(start):
        return _read_document(parse_json(text, any_size=findings.any_size), findings)
    if _XML_START.match(start):
        findings.format = "bgg"
        return read_bgg(start, findings)
    separator, tab = text_tab(text, findings.known.names)
    findings.format = "tsv" if separator == "\t" else "csv"
    return _read_tabs(iter([tab]), findings)


def _read_document(document: object, findings: Findings) -> Iterator[FoundGame]:
    if isinstance(document, dict) and is_own_json(document):
        findings.format = "lama-json"
        return read_json(document, findings)
    if isinstance(document, dict) and is_bgstats(document):
        findings.format = "bgsplay" if "about" in document else "bgstats"
        return read_bgstats(document, findings)
    raise UnreadableFile(UNKNOWN_FORMAT)


def _read_tabs(tabs: Iterator[Tab], findings: Findings) -> Iterator[FoundGame]:
    """Our CSV export may have been through a spreadsheet, and have got a title."""
    first = next(tabs, Tab("", ()))
    rows = iter(first.rows)
    top = list(islice(rows, _TITLE_ROWS))
    if header := next(filter(is_own_header, top), None):
        findings.format = "lama-csv"
        return read_csv(header, chain(top[top.index(header) :], rows), findings)
    whole = chain([first._replace(rows=chain(top, rows))], tabs)
    return read_sheets(within_limits(whole), findings)
