"""What is stored about a game beside `scoring.Game`: its details, changes and draft."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from enum import StrEnum
from typing import Self, TypedDict

from lama_scorer.scoring import Edition, Ending, Event, Hand, Result, Seat
from lama_scorer.unset import UNSET, Unset

# A game's start is an instant, or only the date of its night.
Start = datetime | date


@dataclass(frozen=True)
class Details:
    start: Start
    location: str | None = None
    deleted: bool = False


@dataclass(frozen=True)
class Aliases:
    """Ids that a game no longer shows, but that a late request or an old copy may still use."""

    # Each maps to the id of the event that it was counted as, or to None if it was removed.
    events: Mapping[int, int | None] = field(default_factory=dict)
    # Each id that a sender has used for a player maps to that player's own.
    players: Mapping[str, str] = field(default_factory=dict)

    def with_players(self, new_ids: Mapping[str, str]) -> Self:
        players = {alias: new_ids.get(player, player) for alias, player in self.players.items()}
        return replace(self, players=players)

    def with_removed(self, *ids: int) -> Self:
        return replace(self, events={**self.events, **dict.fromkeys(filter(None, ids))})

    def without(self, *ids: int) -> Self:
        return replace(self, events={a: own for a, own in self.events.items() if a not in ids})


class ChangeKind(StrEnum):
    ROUND_ADDED = "round_added"
    ROUND_CORRECTED = "round_corrected"
    ROUND_REMOVED = "round_removed"
    PLAYER_JOINED = "player_joined"
    PLAYER_RETURNED = "player_returned"
    PLAYER_LEFT = "player_left"
    PLAYER_REPLACED = "player_replaced"
    PLAYER_REMOVED = "player_removed"
    START_CORRECTED = "start_corrected"
    RESULT_CORRECTED = "result_corrected"
    DETAILS_CORRECTED = "details_corrected"
    STOPPED = "stopped"
    ABANDONED = "abandoned"
    REOPENED = "reopened"
    DELETED = "deleted"
    RESTORED = "restored"
    REVERTED = "reverted"
    SEATS_REORDERED = "seats_reordered"
    MERGED = "merged"


@dataclass(frozen=True)
class Parts:
    """One side of a change: the parts of a game that differed. Of `events`, just those that did."""

    edition: Edition | Unset = UNSET
    house_rules: Mapping[str, int] | Unset = UNSET
    seats: tuple[Seat, ...] | Unset = UNSET
    events: tuple[Event, ...] | Unset = UNSET
    ending: Ending | Unset | None = UNSET
    result: Result | Unset | None = UNSET
    start: Start | Unset = UNSET
    location: str | Unset | None = UNSET
    deleted: bool | Unset = UNSET
    ending_id: int | Unset = UNSET
    seat_order: tuple[str, ...] | Unset = UNSET
    # If events were removed, this lists all ids from before, so that they can be put back in order.
    event_order: tuple[int, ...] | Unset = UNSET

    def with_players(self, new_ids: Mapping[str, str]) -> Self:
        return replace(
            self,
            seats=self.seats and tuple(seat.with_players(new_ids) for seat in self.seats),
            events=self.events and tuple(event.with_players(new_ids) for event in self.events),
            result=self.result and self.result.with_players(new_ids),
            seat_order=self.seat_order and tuple(new_ids.get(p, p) for p in self.seat_order),
        )


@dataclass(frozen=True)
class Change:
    version: int  # This is the game's version after the change.
    at: datetime
    kind: ChangeKind
    before: Parts
    after: Parts
    round_number: int | None = None
    reverts: int | None = None
    made_by: str | None = None

    def with_players(self, new_ids: Mapping[str, str]) -> Self:
        return replace(
            self,
            before=self.before.with_players(new_ids),
            after=self.after.with_players(new_ids),
            made_by=self.made_by and new_ids.get(self.made_by, self.made_by),
        )


@dataclass(frozen=True)
class DraftHand:
    hand: Hand  # It has neither cards nor points until it is entered.
    by: str | None = None  # This is whatever the phone calls itself.
    tapping: bool = False


@dataclass(frozen=True)
class Draft:
    """The hands that phones have tapped for a round that nobody has saved yet."""

    number: int
    hands: tuple[DraftHand, ...]

    def with_players(self, new_ids: Mapping[str, str]) -> Self:
        hands = (replace(entry, hand=entry.hand.with_players(new_ids)) for entry in self.hands)
        return replace(self, hands=tuple(hands))


class SeatFigures(TypedDict):
    """Sums over one player's hands in one game."""

    rounds: int
    points: int
    outs: int
    shed: int
    known_hands: int
    lama_hands: int
    held: dict[str, int]  # This counts, for each card, the hands that contained it.
    worst_hand: int
    worst_gap: int
