"""How the history pages keep up as a group's games grow.

python -m scripts.benchmark_history [--small 500] [--large 5000]

Each size has an SQLite database of its own, with demo games. Pages are asked for in-process, so
the figures hold no network. Each is the least CPU time of several runs. A finished game, like any
other change to the history, makes the next view of a period work out all of its games afresh.
"""

import argparse
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from flask import Flask
from sqlalchemy import update

from lama_scorer.app import create_app
from lama_scorer.config import load_settings
from lama_scorer.history.demo import fill_group
from lama_scorer.history.review import cached_parts
from lama_scorer.scorebook.clock import tonight
from lama_scorer.scorebook.groups import create_group
from lama_scorer.scorebook.keys import Role, keys_of
from lama_scorer.storage.database import db, write_transaction
from lama_scorer.storage.models import GameRow

_RUNS, _SLOW_RUNS = 15, 3
_TOTALS = {"Ingrid": 12, "Jonas": 41, "Mia": 30, "Theo": 22}


class History:
    """A group with made-up games, and one more night that is the same at every size."""

    def __init__(self, app: Flask, games: int) -> None:
        with app.app_context():
            with write_transaction():
                group = create_group("Benchmark", "Europe/Oslo", is_demo=True)
            fill_group(group, games)
            key = keys_of(group.id)[Role.HOST]
            self.group_id, self.night = group.id, tonight(group.timezone)
        self.app, self.client = app, app.test_client()
        self.client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {key}"
        result = {"players": [{"name": name, "total": total} for name, total in _TOTALS.items()]}
        game = [self.client.post("/api/v1/results", json=result).get_json() for _ in range(3)][-1]
        player = game["players"][0]["id"]
        self.pages = {
            "night": f"/nights/{self.night}",
            "`GET /tonight`": "/api/v1/tonight",
            "nights": "/nights",
            "nights of a player": f"/nights?player_id={player}",
            "search of nights": "/nights?q=taco",
            "players": "/players",
            "player": f"/players/{player}",
            "leaderboard": "/leaderboard",
            "leaderboard by rating": "/leaderboard?sort=rating",
        }

    def play_all_on_one_night(self) -> None:
        with self.app.app_context(), write_transaction(self.group_id):
            db.session.execute(update(GameRow).values(night=self.night))

    def milliseconds(self, page: str) -> float:
        start = time.process_time()
        response = self.client.get(self.pages[page])
        elapsed = time.process_time() - start
        if response.status_code != 200:
            raise RuntimeError(f"{page} answered {response.status}")
        return elapsed * 1000


def print_row(
    label: str,
    histories: list[History],
    page: str,
    runs: int,
    before: Callable[[], object] = lambda: None,
) -> None:
    """The sizes take turns, so that a busy machine slows them alike."""
    times: list[list[float]] = [[] for _ in histories]
    for _ in range(runs):
        for history, own in zip(histories, times, strict=True):
            before()
            own.append(history.milliseconds(page))
    few, many = map(min, times)
    print(f"| {label} | {few:.0f} ms | {many:.0f} ms |", flush=True)


def report(histories: list[History], sizes: list[int]) -> None:
    print(f"| page | {sizes[0]:,} games | {sizes[1]:,} games |\n|---|---|---|")
    for page in histories[0].pages:
        print_row(page, histories, page, _RUNS)
    for page in ("leaderboard", "leaderboard by rating"):
        label = f"{page}, first view after a change"
        print_row(label, histories, page, _SLOW_RUNS, cached_parts.cache_clear)
    for history in histories:
        history.play_all_on_one_night()
    print_row("a night that has all the games", histories, "night", _SLOW_RUNS)


def main() -> None:
    parser = argparse.ArgumentParser(description="Time the history pages at two sizes.")
    parser.add_argument("--small", type=int, default=500)
    parser.add_argument("--large", type=int, default=5000)
    options = parser.parse_args()
    sizes = [options.small, options.large]
    with tempfile.TemporaryDirectory() as folder:
        # Each size has its own database, as a scan of a shared table would cost both the same.
        folders = [Path(folder, name) for name in ("small", "large")]
        apps = [create_app(load_settings({"LAMA_DATA_DIR": str(own)})) for own in folders]
        report([History(app, size) for app, size in zip(apps, sizes, strict=True)], sizes)
        for app in apps:
            with app.app_context():
                db.engine.dispose()


if __name__ == "__main__":
    main()
