"""Games to measure on, and the requests that phones would send for them."""

import secrets

from flask import Flask

from lama_scorer.scorebook.arrivals import Arrival, WrittenSeat, receive_game
from lama_scorer.scorebook.groups import get_group
from lama_scorer.scorebook.keys import Role, keys_of
from lama_scorer.storage.database import write_transaction

from .load import Request, request

# A whole four-player game: the sixth round finishes it.
_ROUNDS = [
    ["5", "2 3", "1 2 6", "5"],
    ["4", "3 4", "3", ""],
    ["", "5 6", "2 3 4", "2 3"],
    ["2", "1 3", "1 3 4", "3"],
    ["1 6", "1 5 6", "", "5"],
    ["3", "1", "2 lama", "3"],
]


class Table:
    def __init__(self, game_id: str, player_ids: list[str], headers: dict[str, str]) -> None:
        self.game_id, self.player_ids, self.headers = game_id, player_ids, headers

    def saves(self) -> list[Request]:
        return [
            request(
                "POST",
                f"/api/v1/games/{self.game_id}/rounds",
                201,
                self.headers | {"Idempotency-Key": secrets.token_hex(16)},
                {
                    "number": number,
                    "hands": [
                        {"player_id": player_id, "cards": cards.split()}
                        for player_id, cards in zip(self.player_ids, hands, strict=True)
                    ],
                },
            )
            for number, hands in enumerate(_ROUNDS, 1)
        ]

    def poll(self) -> Request:
        headers = self.headers | {"If-None-Match": '"1.0"'}
        return request("GET", f"/api/v1/games/{self.game_id}", 304, headers)


def new_tables(app: Flask, group_id: str, count: int) -> list[Table]:
    with app.app_context(), write_transaction(group_id):
        group, key = get_group(group_id), keys_of(group_id)[Role.PLAYER]
        arrival = Arrival([WrittenSeat(name) for name in "ABCD"])
        games = [receive_game(group, arrival)[0] for _ in range(count)]
        seatings = [(stored.id, stored.game.players) for stored in games]
    cookie = app.test_client().get(f"/join/{key}").headers["Set-Cookie"].partition(";")[0]
    headers = {"Cookie": cookie, "Lama-Group": group_id, "Origin": "http://127.0.0.1"}
    return [Table(game_id, player_ids, headers) for game_id, player_ids in seatings]
