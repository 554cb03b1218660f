"""The JSON in which games, changes and drafts are stored and exported. Released keys never change.

The readers check what they read, as an imported file comes through them too. They raise
`Misplaced` for a value of the wrong kind, and `KeyError` for a part that is missing.
"""

import re
from collections.abc import Callable
from datetime import date, datetime
from functools import partial
from typing import Any, ClassVar, Generic, TypeVar

from sqlalchemy import JSON, Dialect, TypeDecorator

from lama_scorer.scoring import (
    HOUSE_RULES,
    Card,
    Ending,
    Event,
    Game,
    Hand,
    Join,
    Leave,
    Result,
    Round,
    Rules,
    Seat,
    edition_by_id,
)
from lama_scorer.unset import UNSET

from .values import Aliases, Draft, DraftHand, Parts, Start

Written = dict[str, Any]
Value = TypeVar("Value")
_ID = re.compile(r"[0-9A-Za-z_-]{1,64}")
_NUMBERS = range(2**31)
_MAY_BE_NULL = ("ending", "result", "location")


class Misplaced(ValueError):
    """Its one argument is the value that does not belong where it stands."""


def write_game(game: Game) -> Written:
    return write_parts(parts_of(game))


def parts_of(game: Game) -> Parts:
    rules = game.rules
    played = (game.seats, game.events, game.ending, game.result)
    return Parts(
        rules.edition,
        rules.house_rules,
        *played,
        ending_id=game.ending_id,
        seat_order=game.seat_order,
    )


def read_game(written: Written) -> Game:
    """Raises if a part that every release has stored is missing."""
    parts = {name: value for name, value in vars(read_parts(written)).items() if value is not UNSET}
    rules = Rules(parts["edition"], **parts["house_rules"])
    added_later = parts.get("ending_id", 0), parts.get("seat_order", ())
    return Game(
        parts["seats"], rules, parts["events"], parts["ending"], parts["result"], *added_later
    )


def write_parts(parts: Parts) -> Written:
    return {
        key: None if value is None else write(value)
        for name, key, write, _read in _PARTS
        if (value := getattr(parts, name)) is not UNSET
    }


def read_parts(written: Written) -> Parts:
    values: dict[str, Any] = {
        name: None if written[key] is None and key in _MAY_BE_NULL else read(written[key])
        for name, key, _write, read in _PARTS
        if key in _typed(written, dict)
    }
    return Parts(**values)


def write_draft(draft: Draft) -> Written:
    hands = [
        _write_hand(entry.hand)
        | ({"by": entry.by} if entry.by else {})
        | ({"tapping": True} if entry.tapping else {})
        for entry in draft.hands
    ]
    return {"number": draft.number, "hands": hands}


def read_draft(written: Written) -> Draft:
    hands = (
        DraftHand(_read_hand(hand), hand.get("by"), hand.get("tapping", False))
        for hand in written["hands"]
    )
    return Draft(written["number"], tuple(hands))


def write_aliases(aliases: Aliases) -> Written:
    events = {str(alias): event_id for alias, event_id in aliases.events.items()}
    return {"events": events, "players": dict(aliases.players)}


def read_aliases(written: Written) -> Aliases:
    events = _typed(_typed(written, dict).get("events", {}), dict).items()
    players = _typed(written.get("players", {}), dict).items()
    return Aliases(
        {int(alias): None if own is None else _number(own) for alias, own in events},
        {alias: read_id(player) for alias, player in players},
    )


def read_house_rules(written: Written) -> Written:
    """Those that it names. A rule that this release does not know is passed over."""
    return {
        rule.name: _number(chosen, rule.numbers) if rule.numbers else _typed(chosen, bool)
        for rule in HOUSE_RULES
        if (chosen := _typed(written, dict).get(rule.name)) is not None
    }


def read_id(written: object) -> str:
    if not (isinstance(written, str) and _ID.fullmatch(written)):
        raise Misplaced(written)
    return written


def _number(written: object, allowed: range = _NUMBERS) -> int:
    if type(written) is not int or written not in allowed:
        raise Misplaced(written)
    return written


def _typed(written: object, kind: type[Value]) -> Value:
    if not isinstance(written, kind):
        raise Misplaced(written)
    return written


def _each(read: Callable[[Any], Value], written: object) -> tuple[Value, ...]:
    return tuple(map(read, _typed(written, list)))


def read_start(written: str) -> Start:
    _typed(written, str)
    try:
        return date.fromisoformat(written)
    except ValueError:
        return datetime.fromisoformat(written)


def _write_hand(hand: Hand) -> Written:
    """Whatever has its default is left out."""
    written: Written = {"player_id": hand.player}
    if hand.cards is not None:
        written["cards"] = list(map(str, hand.cards))
    if hand.points is not None:
        written["points"] = hand.points
    if hand.return_token is not None:
        written["return_token"] = hand.return_token
    if hand.triples:
        written["triples"] = hand.triples
    return written


def _read_hand(hand: Written) -> Hand:
    cards, points, token = map(_typed(hand, dict).get, ("cards", "points", "return_token"))
    return Hand(
        read_id(hand["player_id"]),
        None if cards is None else _each(Card, cards),
        None if points is None else _number(points),
        None if token is None else _number(token),
        _number(hand.get("triples", 0)),
    )


def _write_seat(seat: Seat | Join) -> Written:
    return {"player_id": seat.player, "starting_points": seat.starting_points}


def _read_seat(seat: Written) -> Seat:
    return Seat(read_id(_typed(seat, dict)["player_id"]), _number(seat["starting_points"]))


def _write_event(event: Event) -> Written:
    if isinstance(event, Round):
        return {"id": event.id, "type": "round", "hands": list(map(_write_hand, event.hands))}
    if isinstance(event, Leave):
        return {"id": event.id, "type": "leave", "player_id": event.player}
    return {"id": event.id, "type": "join", **_write_seat(event)}


def _read_event(event: Written) -> Event:
    event_id = _number(_typed(event, dict)["id"])
    if event["type"] == "round":
        return Round(_each(_read_hand, event["hands"]), event_id)
    if event["type"] == "leave":
        return Leave(read_id(event["player_id"]), event_id)
    if event["type"] == "join":
        return Join(read_id(event["player_id"]), _number(event["starting_points"]), event_id)
    raise Misplaced(event["type"])


def _write_result(result: Result) -> Written:
    return {"totals": dict(result.totals), "winners": list(result.winners)}


def _read_result(result: Written) -> Result:
    totals = _typed(_typed(result, dict)["totals"], dict).items()
    winners = _each(read_id, result["winners"])
    return Result({read_id(player): _number(total) for player, total in totals}, winners)


# Each field of `Parts`: its key, how it is written, and how it is read.
_PARTS: tuple[tuple[str, str, Callable[[Any], Any], Callable[[Any], Any]], ...] = (
    ("edition", "edition", lambda edition: edition.id, lambda id_: edition_by_id(read_id(id_))),
    # A house rule that is newer than the game has its default.
    (
        "house_rules",
        "house_rules",
        dict,
        lambda chosen: Rules(**read_house_rules(chosen)).house_rules,
    ),
    ("seats", "seats", lambda seats: list(map(_write_seat, seats)), partial(_each, _read_seat)),
    (
        "events",
        "events",
        lambda events: list(map(_write_event, events)),
        partial(_each, _read_event),
    ),
    ("ending", "ending", str, Ending),
    ("result", "result", _write_result, _read_result),
    ("start", "started_at", lambda start: start.isoformat(), read_start),
    ("location", "location", str, partial(_typed, kind=str)),
    ("deleted", "deleted", bool, partial(_typed, kind=bool)),
    ("ending_id", "ending_id", int, _number),
    ("seat_order", "seat_order", list, partial(_each, read_id)),
    ("event_order", "event_order", list, partial(_each, _number)),
)


class _AsJson(TypeDecorator[Value], Generic[Value]):
    impl = JSON(none_as_null=True)
    write: ClassVar[Callable[[Any], Written]]
    read: ClassVar[Callable[[Written], Any]]

    def process_bind_param(self, value: Value | None, dialect: Dialect) -> Written | None:
        return None if value is None else type(self).write(value)

    def process_result_value(self, value: Written | None, dialect: Dialect) -> Value | None:
        return None if value is None else type(self).read(value)


class GameAsJson(_AsJson[Game]):
    write, read, cache_ok = write_game, read_game, True


class PartsAsJson(_AsJson[Parts]):
    write, read, cache_ok = write_parts, read_parts, True


class DraftAsJson(_AsJson[Draft]):
    write, read, cache_ok = write_draft, read_draft, True


class AliasesAsJson(_AsJson[Aliases]):
    write, read, cache_ok = write_aliases, read_aliases, True
