"""A game's sheet: the JSON in which a `scoring.Game` is stored. Released keys never change."""

from collections.abc import Mapping
from typing import Any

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

Json = dict[str, Any]

_CARDS = {card.value: card for card in Card}


def write_sheet(game: Game) -> Json:
    result = game.result
    return {
        "edition": game.rules.edition.id,
        "house_rules": write_house_rules(game.rules),
        "seats": [
            {"player_id": seat.player, "starting_points": seat.starting_points}
            for seat in game.seats
        ],
        "events": [write_event(event) for event in game.events],
        "ending": game.ending and game.ending.value,
        "result": result and {"totals": dict(result.totals), "winners": list(result.winners)},
    }


def read_sheet(sheet: Json) -> Game:
    result = sheet["result"]
    return Game(
        seats=tuple(Seat(seat["player_id"], seat["starting_points"]) for seat in sheet["seats"]),
        rules=Rules(edition_by_id(sheet["edition"]), **sheet["house_rules"]),
        events=tuple(map(_read_event, sheet["events"])),
        ending=sheet["ending"] and Ending(sheet["ending"]),
        result=result and Result(result["totals"], tuple(result["winners"])),
    )


def write_house_rules(rules: Rules) -> Json:
    return {"finish_at": rules.finish_at, "pink_adds_to_lamas": rules.pink_adds_to_lamas}


def write_hand(hand: Hand) -> Json:
    """Whatever has its default is left out."""
    written: Json = {"player_id": hand.player}
    if hand.cards is not None:
        written["cards"] = list(map(str, hand.cards))
    if hand.points is not None:
        written["points"] = hand.points
    if hand.return_token is not None:
        written["return_token"] = hand.return_token
    if hand.triples:
        written["triples"] = hand.triples
    return written


def write_event(event: Event) -> Json:
    if isinstance(event, Round):
        return {"id": event.id, "type": "round", "hands": [write_hand(h) for h in event.hands]}
    if isinstance(event, Leave):
        return {"id": event.id, "type": "leave", "player_id": event.player}
    return {
        "id": event.id,
        "type": "join",
        "player_id": event.player,
        "starting_points": event.starting_points,
    }


def with_player_ids(document: Any, new_ids: Mapping[str, str]) -> Any:
    """A sheet, a draft or a side of a change, with some players' ids replaced."""
    if isinstance(document, list):
        return [with_player_ids(item, new_ids) for item in document]
    if not isinstance(document, dict):
        return document
    replaced = {key: with_player_ids(value, new_ids) for key, value in document.items()}
    if "player_id" in document:
        replaced["player_id"] = new_ids.get(document["player_id"], document["player_id"])
    if "totals" in document:
        replaced["totals"] = {new_ids.get(p, p): total for p, total in document["totals"].items()}
        replaced["winners"] = [new_ids.get(p, p) for p in document["winners"]]
    return replaced


def _read_event(event: Json) -> Event:
    if event["type"] == "round":
        return Round(tuple(map(read_hand, event["hands"])), event["id"])
    if event["type"] == "leave":
        return Leave(event["player_id"], event["id"])
    return Join(event["player_id"], event["starting_points"], event["id"])


def read_hand(hand: Json) -> Hand:
    cards = hand.get("cards")
    return Hand(
        hand["player_id"],
        None if cards is None else tuple([_CARDS[card] for card in cards]),
        hand.get("points"),
        hand.get("return_token"),
        hand.get("triples", 0),
    )
