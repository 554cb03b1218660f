"""The limits, and that no file is a server error."""

import io
import json
import os
import resource
import subprocess
import sys
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lama_scorer.config import MAX_UPLOAD_BYTES
from lama_scorer.transfer.errors import MAX_COLUMNS, MAX_GAMES, MAX_UNPACKED_BYTES
from tests.support.client import answered, refused
from tests.support.transfer import SAMPLES, exported, send, workbook

WORKBOOK = workbook(Lama=[["A", "B"], [1, 2]])
SHEET_PART = "xl/worksheets/sheet1.xml"
ODD_VALUES = st.sampled_from(
    [
        *(None, True, -1, 0, 2, 10**30, 1.5, float("nan"), [], {}, [[]], [None], {"totals": 1}),
        *(
            "",
            "x",
            "\x00",
            "\ud800",
            "totals",
            "join",
            "leave",
            "pink",
            "player_joined",
            "9" * 5000,
        ),
        *("0001-01-01T00:00:00+14:00", "9999-12-31 23:59:59", "2026-03-06T19:00:00"),
    ]
)
ODD_CELLS = st.sampled_from(
    [
        *("", "", "A", "B", "L", "Round", "Player", "Date", "Game", "Sum", "Edition", "Time", "#"),
        *(
            "0",
            "1",
            "1",
            "2",
            "5",
            "41",
            "-10",
            "5+5",
            "3 L",
            "x",
            '"',
            "²",
            "٣",
            "1.3.26",
            "1/2/26",
        ),
        *("Game 2", "25:61", "1.1.0001", "Winner", "Place", "\x1b", "game_id", "entry", "seat"),
    ]
)


def repacked(change, part=SHEET_PART):
    with zipfile.ZipFile(io.BytesIO(WORKBOOK)) as source:
        parts = {name: source.read(name) for name in source.namelist()}
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as copy:
        for name, content in parts.items():
            copy.writestr(name, change(content) if name == part else content)
    return file.getvalue()


def survives(family, file, **options):
    response = send(family, file, accept="true", **options)
    assert response.status_code in (200, 422), file
    return response


def test_a_file_over_25_mb_is_refused(family):
    response = send(family, b" " * (MAX_UPLOAD_BYTES + 1))
    assert refused(response, 413) == "too_large"
    assert "25 MB" in response.json["detail"]


@pytest.mark.slow
def test_files_beyond_a_limit_are_refused(family):
    files = {
        "unpacked size": repacked(lambda xml: xml + b" " * MAX_UNPACKED_BYTES),
        "far row": repacked(lambda xml: xml.replace(b'<row r="2"', b'<row r="2000000000"')),
        "nested JSON": "[" * 100_000,
        "nested log": '{"games":[],"plays":[' + "[" * 40 + "]" * 40 + "]}",
        "nested XML": "<plays>" * 100_000,
        "columns": workbook(Wide=[["A"] * 2000]),
        "games": "A,B\n" + "41,2\n" * (MAX_GAMES + 1),
    }
    for name, file in files.items():
        assert refused(send(family, file), 422) == "over_the_limit", name


@pytest.mark.slow
@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"A,B\n" + b"1,2,3\n" * 1_000_000, "lines"),
        (lambda: b"game_id,entry,player,seat\n" + b"a,hand,A,1\n" * 2_000_000, "too many entries"),
        (lambda: b'{"games":[],"plays":[' + b"{}," * 8_000_000 + b"{}]}", "too many entries"),
        (lambda: b"<plays>" + b"<a/>" * 6_000_000 + b"</plays>", "too many entries"),
        (lambda: swollen("xl/styles.xml", b"</cellXfs>", b"<xf/>"), "styles"),
        (lambda: swollen(SHEET_PART, b"</worksheet>", b"<a/>"), "formatting"),
    ],
    ids=["a sheet", "our CSV", "JSON", "XML", "styles", "beside the cells"],
)
def test_a_file_that_would_exhaust_the_memory_is_refused_within_it(family, environ, make, cause):
    def limit_memory():
        resource.setrlimit(resource.RLIMIT_DATA, (512 * 2**20,) * 2)

    command = [sys.executable, "-m", "lama_scorer", "import", "-"]
    settings = {"env": os.environ | environ | {"LC_ALL": "C"}, "preexec_fn": limit_memory}
    done = subprocess.run(command, input=make(), capture_output=True, check=False, **settings)
    assert (done.returncode, cause in done.stderr.decode()) == (1, True), done.stderr


def swollen(part, end, filling):
    return repacked(lambda xml: xml.replace(end, filling * 4_000_000 + end), part)


def test_a_sheet_that_is_too_wide_is_told_so_whatever_its_separator(family):
    for separator in ",;\t":
        names = separator.join(f"P{number}" for number in range(MAX_COLUMNS + 1))
        detail = answered(send(family, f"{names}\n41{separator}2"), 422)["detail"]
        assert "Line 1 has more than 1000 columns" in detail


def test_a_strict_workbook_is_told_so(family):
    usual, strict = (
        b"schemas.openxmlformats.org/spreadsheetml/2006",
        b"purl.oclc.org/ooxml/spreadsheetml",
    )
    file = repacked(lambda xml: xml.replace(usual, strict), "xl/workbook.xml")
    assert "Strict Open XML" in answered(send(family, file), 422)["detail"]


def test_a_document_is_read_under_a_remark_or_inside_a_fence(family):
    for name, top, end in (
        ("bgstats.json", "```json\n", "\n```\n"),
        ("bgg.xml", "A tree:\n\n", ""),
    ):
        text = (SAMPLES / name).read_text("utf-8")
        assert answered(send(family, top + text + end, dry_run="true"))["games"]


def test_xml_entities_are_refused(family):
    declaration = '<!DOCTYPE plays [<!ENTITY a "lama">]>'
    for file in (f"{declaration}<plays>&a;</plays>", repacked(lambda x: declaration.encode() + x)):
        assert "entities" in answered(send(family, file), 422)["detail"]


def test_other_kinds_of_file_are_refused(family):
    for file in (b"\x89PNG\r\n\x1a\n\0\0", b"\xd0\xcf\x11\xe0", WORKBOOK[:300], "{}", "[]", "<p/>"):
        assert refused(send(family, file), 422) == "unreadable_file"


def test_no_bytes_are_a_server_error(family):
    send(family, (SAMPLES / "export-version-1.json").read_bytes())
    samples = [
        b"",
        WORKBOOK,
        exported(family, "csv"),
        *(f.read_bytes() for f in sorted(SAMPLES.iterdir())),
    ]

    @settings(max_examples=200)
    @given(st.sampled_from(samples), st.floats(0, 1), st.integers(0, 9), st.binary(max_size=9))
    def check(file, position, removed, added):
        start = int(position * len(file))
        survives(family, file[:start] + added + file[start + removed :], dry_run="true")

    check()


def test_no_sheet_is_a_server_error(family):
    headers = ["", "Round,A,B", "Date,Time,A,B", "Player,1,2,Sum", "Date,Name,x", "A,B", ",A,B"]

    @settings(max_examples=200)
    @given(st.sampled_from(headers), st.lists(st.lists(ODD_CELLS, max_size=5), max_size=6))
    def check(header, rows):
        survives(family, "\n".join([header, *map(",".join, rows)]), dry_run="true")

    check()


@pytest.mark.slow
def test_no_tampered_json_is_a_server_error_then_or_later(family):
    @settings(max_examples=100)
    @given(st.sampled_from(["export-version-1.json", "bgstats.json"]), ODD_VALUES, st.data())
    def check(name, value, data):
        document = json.loads((SAMPLES / name).read_bytes())
        if "format" in document:
            document["games"] = [data.draw(st.sampled_from(document["games"]))]
        holder, key = data.draw(st.sampled_from(list(places_in(document))))
        holder[key] = value
        report = survives(family, document).json
        for game in report.get("games", ())[:1]:
            assert family.host.page(f"/games/{game['id']}/changes").status_code < 500
            for version in range(1, min(game["version"], 9) + 1):
                path = f"/games/{game['id']}/changes/{version}/revert?dry_run=true"
                assert family.host.post(path).status_code < 500
        if report.get("id"):
            answered(family.host.delete(f"/imports/{report['id']}"))

    check()


def places_in(holder):
    for key, value in holder.items() if isinstance(holder, dict) else enumerate(holder):
        yield holder, key
        if isinstance(value, dict | list):
            yield from places_in(value)
