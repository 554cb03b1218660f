"""Which of two copies of a game has the later value of a fact, as their records prove it.

A fact is the smallest thing that can change by itself: one hand, the edition, the ending. If our
record shows that Ann's hand went from 5 to 7, and the other copy says 5, ours is the later. If
their record shows 7 to 9, theirs is. If neither record leads from one value to the other, nothing
is proved.
"""

from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import replace
from enum import StrEnum
from typing import Any, NamedTuple

from lama_scorer.scoring import Event, Round
from lama_scorer.storage.values import Parts
from lama_scorer.unset import UNSET


class Keep(StrEnum):
    """Whose value stays. It is also a person's answer to the conflicts of a merge."""

    HERE = "here"
    THERE = "there"
    BOTH = "both"  # Differing rounds are two rounds. Anything else stays as it is here.


class Step(NamedTuple):
    fact: Hashable
    before: Hashable
    after: Hashable


class Precedence:
    def __init__(self, ours: Iterable[tuple[Parts, Parts]], theirs: Iterable[tuple[Parts, Parts]]):
        """Each record is given as the two sides of its changes."""
        our_steps, their_steps = _steps(ours), _steps(theirs)
        # A step that both have recorded says nothing about which of them is ahead.
        only_ours, only_theirs = our_steps - their_steps, their_steps - our_steps
        self._we_left, self._they_left = (
            {(step.fact, step.before) for step in steps if step.before is not None}
            for steps in (only_ours, only_theirs)
        )
        self.removed_here, self.removed_there = _removed(our_steps), _removed(only_theirs)

    def later(self, fact: Hashable, ours: Hashable, theirs: Hashable) -> Keep | None:
        """A value of None means that a copy does not have this fact, or not yet."""
        we_are_ahead = (fact, theirs) in self._we_left
        they_are_ahead = (fact, ours) in self._they_left
        if ours == theirs or we_are_ahead != they_are_ahead:
            return Keep.THERE if they_are_ahead else Keep.HERE
        if None in (ours, theirs):
            return Keep.THERE if ours is None else Keep.HERE
        return None


def facts_of(parts: Parts) -> dict[Hashable, Hashable]:
    result = parts.result and (frozenset(parts.result.totals.items()), parts.result.winners)
    facts: dict[Hashable, Any] = {
        "edition": parts.edition and parts.edition.id,
        "house_rules": parts.house_rules and frozenset(parts.house_rules.items()),
        "seats": parts.seats and frozenset(parts.seats),
        "seat_order": parts.seat_order or None,
        "ending": parts.ending and (parts.ending, parts.ending_id or 0),
        "result": result,
        "start": parts.start,
        "location": parts.location,
    }
    for event in parts.events or ():
        facts["event", event.id] = content_of(event)
        if isinstance(event, Round):
            facts |= {("hand", event.id, hand.player): hand for hand in event.hands}
    return {fact: value for fact, value in facts.items() if value is not UNSET}


def content_of(event: Event) -> Hashable:
    """Returns the event in a form that ignores its id and the order of its hands."""
    return frozenset(event.hands) if isinstance(event, Round) else replace(event, id=0)


def _steps(changes: Iterable[tuple[Parts, Parts]]) -> Counter[Step]:
    steps: Counter[Step] = Counter()
    for sides in changes:
        before, after = map(facts_of, sides)
        changed = (fact for fact in before | after if before.get(fact) != after.get(fact))
        steps.update(Step(fact, before.get(fact), after.get(fact)) for fact in changed)
    return steps


def _removed(steps: Iterable[Step]) -> set[int]:
    """Returns the ids of the events that these steps removed."""
    removed = set()
    for step in steps:
        match step:
            case ("event", int(event_id)), _, None:
                removed.add(event_id)
    return removed
