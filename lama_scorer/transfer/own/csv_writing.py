"""The CSV export, with one row for each hand.

What no hand can tell has a row of another `entry`: `join`, `leave`, the `result` of a game
without rounds, and the `seat` of a game that has not begun.
"""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from zoneinfo import ZoneInfo

from lama_scorer.scorebook.stored_game import StoredGame
from lama_scorer.scoring import HOUSE_RULES, HandScore, Join, Round
from lama_scorer.storage.models import Group

COLUMNS = (
    *("game_id", "night", "started_at", "location", "edition", "status", "entry", "round"),
    *("player", "cards", "points", "returned", "total", "final_total", "rank", "seat"),
    *("starting_points", "return_token", "triples", "counted", "ending"),
    *(rule.name for rule in HOUSE_RULES),
    *("entry_id", "ending_id", "played_at", "rematch_id", "known_as"),
)
# A spreadsheet would run these as a formula, or turn them into a number, a date or a truth value.
_NOT_LEFT_AS_TEXT = re.compile(r"[-=+@'＝＋－＠\d]|[(.,]\d|(true|false|wahr|falsch|u?sann)$", re.I)


def write_csv(group: Group, games: Iterable[StoredGame], separator: str) -> bytes:
    """The byte-order mark makes Excel read UTF-8."""
    text = io.StringIO()
    text.write(separator.join(COLUMNS) + "\r\n")
    writer = csv.writer(text, delimiter=separator, quoting=csv.QUOTE_NONNUMERIC)
    for stored in games:
        row, rules = stored.row, stored.game.rules
        of_game = {
            "game_id": row.id,
            "night": row.night.isoformat(),
            "started_at": row.started_at.astimezone(ZoneInfo(group.timezone)).isoformat(),
            "played_at": row.played_at.astimezone(ZoneInfo(group.timezone)).isoformat(),
            "location": as_text(row.location or ""),
            "edition": row.edition,
            "status": row.status,
            "ending": stored.game.ending,
            "ending_id": stored.game.ending_id or None,
            "rematch_id": row.rematch_id,
            **{name: int(chosen) for name, chosen in rules.house_rules.items()},
        }
        of_player = {
            standing.player: {
                "player": as_text(stored.names[standing.player]),
                "seat": seat,
                "starting_points": standing.starting_points,
                "final_total": standing.total,
                "rank": standing.rank,
            }
            for seat, standing in enumerate(stored.outcome.standings, 1)
        }
        # The other keys are long, so they stand in the game's first row only.
        keys = {"known_as": row.source_key}
        for player, entry in _entries(stored):
            cells, keys = of_game | of_player[player] | entry | keys, {}
            writer.writerow(map(cells.get, COLUMNS))
    return text.getvalue().encode("utf-8-sig")


def as_text(text: str) -> str:
    return f"'{text}" if _NOT_LEFT_AS_TEXT.match(text) else text


def _entries(stored: StoredGame) -> Iterator[tuple[str, dict[str, object]]]:
    game, rounds = stored.game, iter(stored.outcome.rounds)
    for seat in () if stored.outcome.rounds else game.seats:
        yield seat.player, {"entry": "result" if game.result else "seat"}
    for event in game.events:
        if isinstance(event, Round):
            scored = next(rounds)
            of_round = {"entry": "hand", "round": scored.number, "counted": int(scored.counted)}
            of_round["entry_id"] = event.id
            yield from ((score.hand.player, of_round | _hand(score)) for score in scored.hands)
        else:
            kind = "join" if isinstance(event, Join) else "leave"
            yield event.player, {"entry": kind, "entry_id": event.id}


def _hand(score: HandScore) -> dict[str, object]:
    hand = score.hand
    return {
        "cards": "out" if hand.cards == () else " ".join(hand.cards or ()),
        "points": score.points,
        "returned": score.returned,
        "total": score.total,
        "return_token": hand.return_token,
        "triples": hand.triples,
    }
