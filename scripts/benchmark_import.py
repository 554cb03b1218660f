"""How imports grow with the file, and how long they hold the write lock.

python -m scripts.benchmark_import [--formats csv,xlsx,bgsplay,lama-json,lama-csv] [--repeats 3]

Seeded four-player games go into an empty SQLite database, each run in a process of its own. The
two times are CPU time, the best of the repeats. The lock, for which a save at a table would wait,
is in wall time; it, the file and the memory are for the larger size.
"""

import argparse
import io
import random
import resource
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from datetime import date, timedelta
from multiprocessing import get_context
from typing import Any, NamedTuple

from openpyxl import Workbook

from lama_scorer.app import create_app
from lama_scorer.config import load_settings
from lama_scorer.scorebook.groups import create_group
from lama_scorer.scoring import Hand, score_hand
from lama_scorer.storage.database import db, write_transaction
from lama_scorer.storage.large_writes import large_write_transaction
from lama_scorer.transfer.exporting import export_group
from lama_scorer.transfer.importing.running import Report, run_import
from lama_scorer.transfer.questions import Options

SIZES = (500, 5000)
NAMES = ("Sølvi", "Åse", "Jürgen", "Kari")
EXPORTS = {"bgsplay": "bgsplay", "lama-json": "json", "lama-csv": "csv"}


class Measurement(NamedTuple):
    cpu_seconds: float
    lock_seconds: float
    added_megabytes: float


def sheet_rows(games: int) -> Iterator[list[Any]]:
    chance = random.Random(1)
    yield ["Date", "Round", *NAMES]
    for game in range(games):
        night, totals, number = date(2010, 1, 1) + timedelta(days=game // 3), [0] * len(NAMES), 0
        while max(totals) < 40:
            number += 1
            points = [chance.randint(1, 16) for _name in NAMES]
            points[chance.randrange(len(NAMES))] = 0
            hands = (Hand("", points=entered) for entered in points)
            totals = [score_hand(*pair).total for pair in zip(hands, totals, strict=True)]
            yield [night, number, *points]


def make_file(file_format: str, games: int) -> bytes:
    if file_format == "xlsx":
        book = Workbook(write_only=True)
        sheet = book.create_sheet()
        for row in sheet_rows(games):
            sheet.append(row)
        book.save(file := io.BytesIO())
        return file.getvalue()
    text = "\n".join(",".join(map(str, row)) for row in sheet_rows(games)).encode()
    if file_format == "csv":
        return text
    with empty_group() as group_id:
        import_all(group_id, text, games)
        return export_group(group_id, EXPORTS[file_format]).content


@contextmanager
def empty_group() -> Iterator[str]:
    with (
        tempfile.TemporaryDirectory() as folder,
        create_app(load_settings({"LAMA_DATA_DIR": folder})).app_context(),
    ):
        with write_transaction():
            group_id = create_group("Benchmark", "Europe/Oslo").id
        yield group_id
        db.session.remove()
        db.engine.dispose()


def import_all(group_id: str, file: bytes, games: int) -> float:
    """Returns the seconds for which the lock was held."""

    def finish(report: Report, store: Callable[[], None]) -> float:
        if report.imported != games:
            raise SystemExit(f"Only {report.imported} of {games} games would be imported.")
        start = time.perf_counter()
        with large_write_transaction(group_id):
            store()
        return time.perf_counter() - start

    steps = run_import(group_id, file, Options(accept=True, listed=0), finish)
    return next(step for step in steps if isinstance(step, float))


def measure(file: bytes, games: int) -> Measurement:
    with empty_group() as group_id:
        memory, start = peak_megabytes(), time.process_time()
        lock_seconds = import_all(group_id, file, games)
        return Measurement(time.process_time() - start, lock_seconds, peak_megabytes() - memory)


def peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def in_new_process(function: Callable[..., Any], *arguments: Any) -> Any:
    """So that no run inherits the peak memory or the caches of another."""
    with ProcessPoolExecutor(1, mp_context=get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--formats", default="csv,lama-json")
    parser.add_argument("--repeats", type=int, default=1)
    options = parser.parse_args()
    print("| format | 500 games | 5,000 games | ratio | file | lock | added memory |")
    print("|---" * 7 + "|")
    for file_format in options.formats.split(","):
        best = []
        for games in SIZES:
            file = in_new_process(make_file, file_format, games)
            best.append(min(in_new_process(measure, file, games) for _ in range(options.repeats)))
        small, large = best
        print(
            f"| {file_format} | {small.cpu_seconds:.2f} s | {large.cpu_seconds:.2f} s "
            f"| {large.cpu_seconds / small.cpu_seconds:.1f} | {len(file) / 2**20:.1f} MB "
            f"| {large.lock_seconds * 1000:.0f} ms | {large.added_megabytes:.0f} MB |",
            flush=True,
        )


if __name__ == "__main__":
    main()
