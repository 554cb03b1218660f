"""The JSON in which games, changes and drafts are stored. Released keys never change."""

from collections.abc import Callable
from datetime import date, datetime
from typing import Any, ClassVar, Generic, TypeVar

from sqlalchemy import JSON, Dialect, TypeDecorator

from lama_scorer.scoring import (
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
        name: None if written[key] is None else read(written[key])
        for name, key, _write, read in _PARTS
        if key in written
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
    events = {int(alias): event_id for alias, event_id in written.get("events", {}).items()}
    return Aliases(events, written.get("players", {}))


def read_start(written: str) -> Start:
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
    cards = hand.get("cards")
    return Hand(
        hand["player_id"],
        None if cards is None else tuple(map(Card, cards)),
        hand.get("points"),
        hand.get("return_token"),
        hand.get("triples", 0),
    )


def _write_seat(seat: Seat | Join) -> Written:
    return {"player_id": seat.player, "starting_points": seat.starting_points}


def _write_event(event: Event) -> Written:
    if isinstance(event, Round):
        return {"id": event.id, "type": "round", "hands": list(map(_write_hand, event.hands))}
    if isinstance(event, Leave):
        return {"id": event.id, "type": "leave", "player_id": event.player}
    return {"id": event.id, "type": "join", **_write_seat(event)}


def _read_event(event: Written) -> Event:
    if event["type"] == "round":
        return Round(tuple(map(_read_hand, event["hands"])), event["id"])
    if event["type"] == "leave":
        return Leave(event["player_id"], event["id"])
    return Join(event["player_id"], event["starting_points"], event["id"])


# Each field of `Parts`: its key, how it is written, and how it is read.
_PARTS: tuple[tuple[str, str, Callable[[Any], Any], Callable[[Any], Any]], ...] = (
    ("edition", "edition", lambda edition: edition.id, edition_by_id),
    # A house rule that is newer than the game has its default.
    ("house_rules", "house_rules", dict, lambda chosen: Rules(**chosen).house_rules),
    (
        "seats",
        "seats",
        lambda seats: list(map(_write_seat, seats)),
        lambda seats: tuple(Seat(seat["player_id"], seat["starting_points"]) for seat in seats),
    ),
    (
        "events",
        "events",
        lambda events: list(map(_write_event, events)),
        lambda events: tuple(map(_read_event, events)),
    ),
    ("ending", "ending", str, Ending),
    (
        "result",
        "result",
        lambda result: {"totals": dict(result.totals), "winners": list(result.winners)},
        lambda result: Result(result["totals"], tuple(result["winners"])),
    ),
    ("start", "started_at", lambda start: start.isoformat(), read_start),
    ("location", "location", str, str),
    ("deleted", "deleted", bool, bool),
    ("ending_id", "ending_id", int, int),
    ("seat_order", "seat_order", list, tuple),
    ("event_order", "event_order", list, tuple),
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
