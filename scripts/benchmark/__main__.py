"""python -m scripts.benchmark [rates] [postgres] [history] [evening] [page] [memory]

Prints the rows of the first two tables in docs/performance.md.
"""

import asyncio
import random
import re
import statistics
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from lama_scorer.scorebook.keys import Role, keys_of
from scripts.postgres import programs, running_cluster

from .first_load import first_loads
from .load import Request, Timings, rate, request, send
from .servers import Bench, bench_with

HISTORY, HISTORY_ON_POSTGRES = 5000, 500
REPEATS = 5
SAVES_PER_TURN = 144
PHONES, TABLES = 200, 30
SECONDS_PER_ROUND = 5  # a real round takes minutes
_CONNECTIONS = {1: "one at a time", 8: "eight at once"}
Lanes = Sequence[Sequence[Request]]


def rates(bench: Bench) -> None:
    _save_rates(bench, "saving a round")
    select, poll = request("GET", "/notes/1", 200, {}), bench.tables(1)[0].poll()
    for lanes, manner in _CONNECTIONS.items():
        each = 2 * SAVES_PER_TURN // lanes
        polls = [[poll] * each] * lanes
        _compare(bench, f"a poll with nothing new, {manner}", polls.copy, [[select] * each] * lanes)


def postgres(_on_sqlite: Bench) -> None:
    if not programs():
        print("PostgreSQL is not installed, so it was not measured.", file=sys.stderr)
        return
    with (
        running_cluster(durable=True) as cluster,
        bench_with(HISTORY_ON_POSTGRES, cluster.url) as bench,
    ):
        _save_rates(bench, "saving a round on PostgreSQL")


def _save_rates(bench: Bench, label: str) -> None:
    insert = request("POST", "/notes", 201, {}, {})
    for lanes, manner in _CONNECTIONS.items():

        def saves(lanes: int = lanes) -> Lanes:
            tables = bench.tables(SAVES_PER_TURN // 6)
            return [[r for t in tables[lane::lanes] for r in t.saves()] for lane in range(lanes)]

        _compare(bench, f"{label}, {manner}", saves, [[insert] * (SAVES_PER_TURN // lanes)] * lanes)


def _compare(bench: Bench, label: str, ours: Callable[[], Lanes], bare: Lanes) -> None:
    """Turn and turn about, so that a busy moment of the machine hits both."""
    pairs = [(rate(bench.port, ours()), rate(bench.bare_port, bare)) for _ in range(REPEATS)]
    own_rate, bare_rate = map(statistics.median, zip(*pairs, strict=True))
    ratio = statistics.median(own / other for own, other in pairs)
    _row(label, f"{own_rate:,.0f}/s", f"{bare_rate:,.0f}/s", f"{ratio:.2f}")


def history(bench: Bench) -> None:
    leaderboard = request("GET", "/leaderboard", 200, bench.tables(1)[0].headers)
    first, second = (1000 / rate(bench.port, [[leaderboard]]) for _ in range(2))
    _row("the leaderboard: first view after a start; the next", f"{first:,.0f} ms; {second:.0f} ms")


def evening(bench: Bench) -> None:
    chance, tables = random.Random(1), bench.tables(TABLES)
    saves, polls = Timings(), Timings()
    seconds = SECONDS_PER_ROUND * len(tables[0].saves())

    async def play() -> None:
        scoring = [
            send(bench.port, table.saves(), saves, SECONDS_PER_ROUND, start * SECONDS_PER_ROUND)
            for table, start in ((table, chance.random()) for table in tables)
        ]
        polling = [
            send(bench.port, [tables[n % TABLES].poll()] * seconds, polls, 1, chance.random())
            for n in range(PHONES)
        ]
        await asyncio.gather(*scoring, *polling)

    asyncio.run(play())
    _row(
        f"{PHONES} phones poll each second while {TABLES} tables save every {SECONDS_PER_ROUND} s",
        f"{saves.errors + polls.errors} errors in {len(polls.seconds):,} polls "
        f"and {len(saves.seconds)} saves",
    )
    _row("p95 of those saves; of those polls", f"{saves.p95_ms:.0f} ms; {polls.p95_ms:.0f} ms")


def page(bench: Bench) -> None:
    (table,) = bench.tables(1)
    rate(bench.port, [table.saves()[:-1]])
    with bench.app.app_context():
        key = keys_of(bench.group_id)[Role.PLAYER]
    for locale, language in (("en", "English"), ("de", "German")):
        loads = first_loads(bench.port, key, table.game_id, locale, REPEATS)
        opened, plain, requests, size = map(statistics.median, zip(*loads, strict=True))
        _row(
            f"a cheap phone opens a game, in {language}",
            f"{opened:,.0f} ms, {opened / plain:.1f} times one plain request; "
            f"{size / 1000:.0f} kB in {requests} requests",
        )


def memory(bench: Bench) -> None:
    headers = bench.tables(1)[0].headers
    paths = ["/", "/nights", "/players", "/leaderboard", "/rules?q=draw", "/api/v1/games?limit=100"]
    rate(bench.port, [[request("GET", path, 200, headers) for path in paths]] * 8)
    status = Path(f"/proc/{bench.pid}/status").read_text()
    peak = int(re.findall(r"VmHWM:\s+(\d+)", status)[0]) * 1024
    _row("peak memory, after eight phones opened every section at once", f"{peak / 1e6:.0f} MB")


def _row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def main() -> None:
    parts = {part.__name__: part for part in (rates, postgres, history, evening, page, memory)}
    if not parts.keys() >= set(sys.argv[1:]):
        sys.exit(__doc__)
    with bench_with(HISTORY) as bench:
        for name in sys.argv[1:] or parts:
            parts[name](bench)


main()
