"""The shape of the JSON export. What passes can be stored, shown and reverted without a fault."""

import re
from datetime import UTC, date, datetime
from typing import Any

from lama_scorer.scorebook.clock import checked_instant, timezone_names
from lama_scorer.scorebook.sheet import Json
from lama_scorer.scorebook.stored_game import Change
from lama_scorer.scorebook.text import clean_note, clean_place
from lama_scorer.scoring import EDITIONS, MAX_FINISH, MAX_TRIPLES, MIN_FINISH, Card, Ending

from ..identity import KEY_SHAPE
from ..limits import MAX_TOTAL
from .shapes import Misshapen, between, list_of, of_type, one_of, or_null, record, require

_text, _flag = of_type(str), of_type(bool)
# Ids are also the keys of `totals`, where they must not pass for the fields of a sheet.
_id = of_type(str, re.compile(r"(?!totals$|player_id$)[0-9A-Za-z_-]{1,64}").fullmatch)
_version, _points = between(1, 1_000_000), between(0, MAX_TOTAL)


def _instant(value: Any) -> str:
    try:
        moment = datetime.fromisoformat(_text(value))
    except ValueError as error:
        raise Misshapen from error
    require(moment.tzinfo)
    return checked_instant(checked_instant(moment, "UTC").astimezone(UTC), "UTC").isoformat()


def _day(value: Any) -> date:
    try:
        return date.fromisoformat(_text(value))
    except ValueError as error:
        raise Misshapen from error


def _place(value: Any) -> str | None:
    return clean_place(or_null(_text)(value))


def _totals(value: Any) -> dict[str, int]:
    return {_id(player): _points(total) for player, total in of_type(dict)(value).items()}


_HOUSE_RULES = {"finish_at": between(MIN_FINISH, MAX_FINISH), "pink_adds_to_lamas": _flag}
_HAND = record(
    {"player_id": _id},
    {
        "cards": list_of(one_of([card.value for card in Card])),
        "points": _points,
        "return_token": _points,
        "triples": between(0, MAX_TRIPLES),
    },
)
_SEAT = {"player_id": _id, "starting_points": between(0, MAX_FINISH)}
_EVENTS = {
    "round": record({"id": _version, "type": _text, "hands": list_of(_HAND)}),
    "join": record({"id": _version, "type": _text, **_SEAT}),
    "leave": record({"id": _version, "type": _text, "player_id": _id}),
}
_EVENT_TYPE = record({"type": one_of(_EVENTS)})

SHEET = {
    "edition": one_of(EDITIONS),
    "house_rules": record(_HOUSE_RULES),
    "seats": list_of(record(_SEAT)),
    "events": list_of(lambda event: _EVENTS[_EVENT_TYPE(event)["type"]](event)),
    "ending": or_null(one_of([ending.value for ending in Ending])),
    "result": or_null(record({"totals": _totals, "winners": list_of(_id)})),
}
_PARTS = SHEET | {"started_at": _instant, "location": _place, "deleted": _flag}
_CHANGE = record(
    {
        "version": _version,
        "at": _instant,
        "kind": one_of([change.value for change in Change]),
        "round_number": or_null(_version),
        "reverts": or_null(_version),
        "before": record({}, _PARTS),
        "after": record({}, _PARTS),
    }
)
_GAME = record(
    _PARTS
    | {
        "id": _id,
        "version": _version,
        "played_at": _instant,
        "rematch_id": or_null(_id),
        "known_as": list_of(of_type(str, KEY_SHAPE.fullmatch)),
        "changes": list_of(_CHANGE),
    }
)

checked_group = record(
    {"id": _id, "timezone": of_type(str, lambda name: name in timezone_names())}
    | {"house_rules": record({}, _HOUSE_RULES)}
)
checked_player = record({"id": _id, "name": _text, "guest": _flag, "archived": _flag})
checked_night = record(
    {"date": _day, "title": _place, "place": _place}
    | {"note": lambda value: clean_note(or_null(_text)(value))}
)


def checked_game(written: Any) -> Json:
    game: Json = _GAME(written)
    last = game["version"]
    require(_rise([event["id"] for event in game["events"]], last), "events")
    require(_rise([change["version"] for change in game["changes"]], last), "changes")
    for place, change in enumerate(game["changes"]):
        before, after = change["before"], change["after"]
        require(before.keys() == after.keys(), "changes", place)
        events = [*before.get("events", ()), *after.get("events", ())]
        require(all(event["id"] <= last for event in events), "changes", place)
        if change["kind"] == Change.PLAYER_JOINED:
            require([e["type"] for e in after.get("events", ())] == ["join"], "changes", place)
    return game


def _rise(numbers: list[int], last: int) -> bool:
    return numbers == sorted(set(numbers)) and all(number <= last for number in numbers)
