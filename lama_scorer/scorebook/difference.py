"""What differs between two states of a game, and how to take that difference back."""

from dataclasses import replace
from typing import NamedTuple

from lama_scorer.scoring import Event, Game, Round, Rules
from lama_scorer.storage.formats import parts_of
from lama_scorer.storage.values import Change, Details, Parts
from lama_scorer.unset import UNSET, given_or

from .errors import ChangedSince


class State(NamedTuple):
    """Everything that a recorded change can touch."""

    game: Game
    details: Details

    @property
    def parts(self) -> Parts:
        return replace(parts_of(self.game), **vars(self.details))


def difference(before: State, after: State) -> tuple[Parts, Parts]:
    old, new = vars(before.parts), vars(after.parts)
    names = [name for name in new if old[name] != new[name]]
    if "events" in names:
        unchanged = set(old["events"]) & set(new["events"])
        for side in (old, new):
            side["events"] = tuple(event for event in side["events"] if event not in unchanged)
    old_parts, new_parts = (Parts(**{name: side[name] for name in names}) for side in (old, new))
    order = tuple(event.id for event in before.game.events)
    if not {event.id for event in after.game.events}.issuperset(order):
        old_parts = replace(old_parts, event_order=order)
    return old_parts, new_parts


def taken_back(current: State, change: Change) -> State:
    """Returns `current` with one change undone, unless what it touched has changed again since."""
    game, details, old = current.game, current.details, change.before
    present = vars(current.parts)
    for name, value in vars(replace(change.after, events=UNSET, event_order=UNSET)).items():
        if value is not UNSET and value != present[name]:
            raise ChangedSince
    rules = Rules(given_or(old.edition, game.rules.edition))
    return State(
        Game(
            given_or(old.seats, game.seats),
            rules.with_house_rules(given_or(old.house_rules, game.rules.house_rules)),
            _events_taken_back(game.events, change),
            given_or(old.ending, game.ending),
            given_or(old.result, game.result),
            given_or(old.ending_id, game.ending_id),
            given_or(old.seat_order, game.seat_order),
        ),
        Details(
            given_or(old.start, details.start),
            given_or(old.location, details.location),
            given_or(old.deleted, details.deleted),
        ),
    )


def replaced_player(change: Change) -> tuple[str, str] | None:
    """Returns the old and the new id, if the change gave a seat to another player."""
    old, new = _players_named(change.before), _players_named(change.after)
    if len(old - new) == len(new - old) == 1:
        return (old - new).pop(), (new - old).pop()
    return None


def _events_taken_back(current: tuple[Event, ...], change: Change) -> tuple[Event, ...]:
    old, new = {event.id: event for event in change.before.events or ()}, change.after.events or ()
    touched = {*old, *(event.id for event in new)}
    if {event for event in current if event.id in touched} != set(new):
        raise ChangedSince
    ids = [event.id for event in current if event.id in old or event.id not in touched]
    # Changes from the first releases have no order, as their events' ids only rose.
    order = change.before.event_order or sorted({*ids, *old})
    for removed in (event_id for event_id in old if event_id not in ids):
        earlier = order[: order.index(removed)] if removed in order else order
        ids.insert(max((ids.index(i) + 1 for i in earlier if i in ids), default=0), removed)
    events = {event.id: event for event in current} | old
    return tuple(events[event_id] for event_id in ids)


def _players_named(side: Parts) -> set[str]:
    named = (*(side.seats or ()), *(side.events or ()))
    return {item.player for item in named if not isinstance(item, Round)}
