"""A game as it was entered: who sat down, and what happened, in order. Nothing derived."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Self

from .editions import USUAL_RULES, Rules
from .hands import Hand


@dataclass(frozen=True, slots=True)
class Seat:
    player: str
    starting_points: int = 0

    def with_players(self, new_ids: Mapping[str, str]) -> Self:
        return replace(self, player=new_ids.get(self.player, self.player))


@dataclass(frozen=True, slots=True)
class Round:
    hands: tuple[Hand, ...]
    id: int = 0  # on every event: the caller's own label, which scoring only carries along

    def with_players(self, new_ids: Mapping[str, str]) -> Self:
        return replace(self, hands=tuple(hand.with_players(new_ids) for hand in self.hands))


@dataclass(frozen=True, slots=True)
class Join:
    """A latecomer sits down, or a leaver comes back to their frozen total."""

    player: str
    starting_points: int = 0
    id: int = 0

    def with_players(self, new_ids: Mapping[str, str]) -> Self:
        return replace(self, player=new_ids.get(self.player, self.player))


@dataclass(frozen=True, slots=True)
class Leave:
    player: str
    id: int = 0

    def with_players(self, new_ids: Mapping[str, str]) -> Self:
        return replace(self, player=new_ids.get(self.player, self.player))


Event = Round | Join | Leave


class Ending(StrEnum):
    STOPPED = "stopped"
    ABANDONED = "abandoned"


@dataclass(frozen=True, slots=True)
class Result:
    """All that is known of a game without rounds. `winners` counts only if a total is missing."""

    totals: Mapping[str, int] = field(default_factory=dict)
    winners: tuple[str, ...] = ()

    def with_players(self, new_ids: Mapping[str, str]) -> Self:
        return replace(
            self,
            totals={new_ids.get(player, player): total for player, total in self.totals.items()},
            winners=tuple(new_ids.get(player, player) for player in self.winners),
        )


@dataclass(frozen=True, slots=True)
class Game:
    seats: tuple[Seat, ...]
    rules: Rules = USUAL_RULES
    events: tuple[Event, ...] = ()
    ending: Ending | None = None
    result: Result | None = None
    ending_id: int = 0  # the caller's own label, like an event's id
    seat_order: tuple[str, ...] = ()  # set once the players have changed seats

    @property
    def rounds(self) -> list[Round]:
        return [event for event in self.events if isinstance(event, Round)]

    @property
    def players(self) -> list[str]:
        """Everyone who ever sat down, in seat order. Latecomers sit last until they move."""
        joined = (event.player for event in self.events if isinstance(event, Join))
        players = [*(seat.player for seat in self.seats), *joined]
        moved = (player for player in self.seat_order if player in players)
        return list(dict.fromkeys([*moved, *players]))

    @property
    def seated(self) -> set[str]:
        """Those who have a hand in the next round, even if that round does not count."""
        seated = {seat.player for seat in self.seats}
        for event in self.events:
            if isinstance(event, Join):
                seated.add(event.player)
            elif isinstance(event, Leave):
                seated.discard(event.player)
        return seated

    def then(self, event: Event) -> "Game":
        return replace(self, events=(*self.events, event))

    def with_round(self, number: int, hands: Iterable[Hand]) -> "Game":
        events, place = list(self.events), self._place_of_round(number)
        events[place] = Round(tuple(hands), events[place].id)
        return replace(self, events=tuple(events))

    def without_round(self, number: int) -> "Game":
        place = self._place_of_round(number)
        return replace(self, events=self.events[:place] + self.events[place + 1 :])

    def with_starting_points(self, player: str, points: int) -> "Game":
        def restarted(event: Event) -> Event:
            is_theirs = isinstance(event, Join) and event.player == player
            return Join(player, points, event.id) if is_theirs else event

        seats = (Seat(player, points) if seat.player == player else seat for seat in self.seats)
        return replace(self, seats=tuple(seats), events=tuple(map(restarted, self.events)))

    def with_players(self, new_ids: Mapping[str, str]) -> Self:
        """The game with some players' ids replaced, wherever they stand."""
        return replace(
            self,
            seats=tuple(seat.with_players(new_ids) for seat in self.seats),
            events=tuple(event.with_players(new_ids) for event in self.events),
            result=self.result and self.result.with_players(new_ids),
            seat_order=tuple(new_ids.get(player, player) for player in self.seat_order),
        )

    def without_player(self, player: str) -> "Game":
        """The game as if this player had never sat down."""
        events: list[Event] = []
        for event in self.events:
            if isinstance(event, Round):
                events.append(Round(tuple(h for h in event.hands if h.player != player), event.id))
            elif event.player != player:
                events.append(event)
        result = self.result and Result(
            {other: total for other, total in self.result.totals.items() if other != player},
            tuple(winner for winner in self.result.winners if winner != player),
        )
        seats = tuple(seat for seat in self.seats if seat.player != player)
        order = tuple(other for other in self.seat_order if other != player)
        return replace(self, seats=seats, events=tuple(events), result=result, seat_order=order)

    def _place_of_round(self, number: int) -> int:
        places = [place for place, event in enumerate(self.events) if isinstance(event, Round)]
        if not 1 <= number <= len(places):
            raise IndexError(f"the game has no round {number}")
        return places[number - 1]
