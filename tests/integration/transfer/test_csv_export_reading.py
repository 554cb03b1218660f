"""Reading the CSV export back a game at a time."""

import tracemalloc

from lama_scorer.transfer.findings import Findings
from lama_scorer.transfer.options import Options
from lama_scorer.transfer.reading import read_file
from tests.support.transfer import exported, imported, long_sheet, previewed, results


def test_reading_takes_little_more_memory_than_the_file(family):
    imported(family, long_sheet(1000))
    file = exported(family, "csv")
    tracemalloc.start()
    try:
        count = sum(1 for _game in read_file(file, Findings(Options(), "UTC")))
        _now, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert count == 1000
    assert peak < 5 * len(file)


def test_rows_that_a_spreadsheet_has_sorted_find_their_games_again(family, neighbours):
    expected = results(imported(family, long_sheet(3)))
    header, *rows = exported(family, "csv").splitlines(keepends=True)
    by_player = b"".join([header, *rows[::2], *rows[1::2]])
    assert results(previewed(neighbours, by_player)) == expected
