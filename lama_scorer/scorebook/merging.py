"""Merging another copy of a game into the one that is here, by ids.

A copy comes from a phone's queue, its file, an export or `PUT /kept-games`. Each of its events is

- here under the same id. The two are compared hand by hand. Where they differ, the side whose
  record shows that it has moved on from the other's value wins.
- removed here. It stays removed.
- here under another id, with the same scores in the same place. The id becomes an alias.
- new. It is added.

Whatever this does not decide is a conflict, which a person settles. For example:

    here    1  2  3        1  2* 3        1  2  3
    there   1  2  3  4     1  2  3  4     1  2  x
    merged  1  2  3  4     1  2* 3  4     a conflict over round 3

where 2* was corrected here, and x is a third round with another id and other cards.
"""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher
from enum import StrEnum
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from lama_scorer.scoring import (
    Event,
    Game,
    Round,
    Rules,
    ScoringError,
    check_game,
    replay,
    score_hand,
)
from lama_scorer.storage.values import Aliases, Change, Details, Parts
from lama_scorer.unset import UNSET

from .difference import State
from .identity import with_event_ids

Value = TypeVar("Value")
# One fact about a game, its value before a change, and its value afterwards.
Step = tuple[Hashable, Hashable, Hashable]


class Keep(StrEnum):
    """A person's answer to the conflicts of a merge."""

    HERE = "here"
    THERE = "there"
    BOTH = "both"  # Differing rounds are two rounds. Anything else stays as it is here.


@dataclass(frozen=True)
class Copy:
    """A game as one holder has it. `game` is one that `check_game` accepts."""

    id: str
    game: Game  # An event that has no id yet has the id 0.
    details: Details
    changes: Sequence[Change] = ()
    aliases: Aliases = field(default_factory=Aliases)

    def with_players(self, new_ids: Mapping[str, str]) -> "Copy":
        changes = [change.with_players(new_ids) for change in self.changes]
        game, aliases = self.game.with_players(new_ids), self.aliases.with_players(new_ids)
        return replace(self, game=game, changes=changes, aliases=aliases)


class Merged(NamedTuple):
    game: Game
    details: Details
    aliases: Aliases
    # Each is the number of a round here, or the name of a part such as "ending" or "seats".
    conflicts: list[int | str]


def merge(here: Copy, there: Copy, keep: Keep | None = None) -> Merged:
    """Both copies use the same players' ids. Conflicts are listed, and settled as `keep` says."""
    return _Merge(here, there, keep or Keep.HERE).result()


class _Merge:
    def __init__(self, here: Copy, there: Copy, keep: Keep) -> None:
        self.here, self.there, self.keep = here, there, keep
        self.conflicts: list[int | str] = []
        self.ours = here.game
        self.our_ids = {event.id for event in self.ours.events}
        self.aliases = dict(here.aliases.events)
        for other_id, event_id in there.aliases.events.items():
            if event_id and other_id in self.our_ids:
                self.aliases.setdefault(event_id, other_id)
        theirs = with_event_ids(there.game, there.id)
        self.unnamed_ids = {e.id for e in theirs.events} - {e.id for e in there.game.events}
        self.theirs = replace(theirs, events=tuple(map(self._as_ours, theirs.events)))

        # A step that both have recorded says nothing about which of them is ahead.
        our_steps, their_steps = self._steps(here.changes), self._steps(there.changes)
        self.our_steps, self.their_steps = our_steps - their_steps, their_steps - our_steps
        self.we_left = {(fact, before) for fact, before, _after in self.our_steps}
        self.they_left = {(fact, before) for fact, before, _after in self.their_steps}
        self.we_removed = _removed(our_steps)
        self.they_removed = _removed(self.their_steps)

    def result(self) -> Merged:
        ours, theirs = self.ours, self.theirs
        if (ours.result is None) != (theirs.result is None):
            game = self._rounds_or_result()
        else:
            game = self._with_ending(replace(self._with_setup(), events=self._events()))
        try:
            check_game(game)
        except ScoringError:
            game = self._conflict("seats", ours, theirs)
        details = replace(
            self.here.details,
            start=self._newer("start", self.here.details.start, self.there.details.start),
            location=self._newer(
                "location", self.here.details.location, self.there.details.location
            ),
        )
        events = {**self.there.aliases.events, **self.aliases}
        aliases = Aliases(events, {**self.there.aliases.players, **self.here.aliases.players})
        return Merged(game, details, aliases, list(dict.fromkeys(self.conflicts)))

    # Single facts.

    def _side(self, fact: Hashable, ours: Hashable, theirs: Hashable) -> Keep | None:
        """Whose value is the later one, if that can be proved."""
        we_are_ahead, they_are_ahead = (
            (fact, theirs) in self.we_left,
            (fact, ours) in self.they_left,
        )
        if ours == theirs or we_are_ahead != they_are_ahead:
            return Keep.THERE if they_are_ahead else Keep.HERE
        if not we_are_ahead and None in (ours, theirs):
            return Keep.THERE if ours is None else Keep.HERE
        return None

    def _newer(self, fact: str, ours: Value, theirs: Value) -> Value:
        """For what changes no score, and so is not worth a question."""
        return theirs if self._side(fact, ours, theirs) is Keep.THERE else ours

    def _conflict(self, about: int | str, ours: Value, theirs: Value) -> Value:
        self.conflicts.append(about)
        return theirs if self.keep is Keep.THERE else ours

    def _holder_of(self, fact: str) -> Game:
        """The game whose value of this fact is taken."""
        side = self._side(fact, self.our_facts.get(fact), self.their_facts.get(fact))
        if side is None:
            return self._conflict(fact, self.ours, self.theirs)
        return self.theirs if side is Keep.THERE else self.ours

    @cached_property
    def our_facts(self) -> dict[Hashable, Hashable]:
        return _facts(State(self.ours, self.here.details).parts)

    @cached_property
    def their_facts(self) -> dict[Hashable, Hashable]:
        return _facts(State(self.theirs, self.there.details).parts)

    def _with_setup(self) -> Game:
        edition = self._holder_of("edition").rules.edition
        rules = Rules(edition).with_house_rules(self._holder_of("house_rules").rules.house_rules)
        return replace(
            self.ours,
            rules=rules,
            seats=self._holder_of("seats").seats,
            result=self._holder_of("result").result,
            seat_order=self._newer("seat_order", self.ours.seat_order, self.theirs.seat_order),
        )

    def _with_ending(self, game: Game) -> Game:
        """An ending is in conflict with rounds that were played after it on the other side."""
        ours, theirs = self.ours, self.theirs
        is_removed = self.aliases.get(theirs.ending_id, theirs.ending_id) is None
        ender = ours if is_removed or theirs.ending == ours.ending else self._holder_of("ending")
        other = theirs if ender is ours else ours
        last = [event.id for event in game.rounds[-1:]]
        is_overtaken = not {self.aliases.get(e.id) or e.id for e in ender.events}.issuperset(last)
        if ender.ending and not other.ending and is_overtaken:
            self.conflicts.append("ending")
            if self.keep is Keep.BOTH or (self.keep is Keep.THERE) == (other is theirs):
                ender = other
            else:
                game = replace(game, events=ender.events)
        return replace(game, ending=ender.ending, ending_id=ender.ending_id)

    def _rounds_or_result(self) -> Game:
        """One side knows only the final totals. The rounds stay, if they add up to those."""
        by_rounds, by_result = sorted((self.ours, self.theirs), key=lambda g: g.result is not None)
        if not by_rounds.rounds:
            return by_result
        totals = {standing.player: standing.total for standing in replay(by_rounds).standings}
        if by_result.result and by_result.result.totals.items() <= totals.items():
            return by_rounds
        chosen = self._conflict("result", self.ours, self.theirs)
        return by_rounds if self.keep is Keep.BOTH else chosen

    # Rounds, joins and leaves.

    def _events(self) -> tuple[Event, ...]:
        """Goes from one event that both have to the next, and merges the stretch between them."""
        theirs = [e for e in self.theirs.events if not self._is_removed_here(e)]
        their_ids = {event.id: event for event in theirs}
        ours = [e for e in self.ours.events if e.id in their_ids or not self._is_removed_there(e)]
        ahead_of = _stretches(theirs, self.our_ids)
        merged: list[Event] = []
        for next_id, stretch in _stretches(ours, their_ids.keys() & self.our_ids).items():
            merged += self._stretch(stretch, ahead_of[next_id])
            if next_id:
                shared = next(event for event in ours if event.id == next_id)
                merged.append(self._shared_event(shared, their_ids[next_id]))
        return tuple(merged)

    def _is_removed_here(self, event: Event) -> bool:
        if event.id in self.our_ids:
            return False
        removed = set(self.we_removed.values()) - set(map(_content, self.ours.events))
        is_like_a_removed = event.id in self.unnamed_ids and _content(event) in removed
        return event.id in self.aliases or event.id in self.we_removed or is_like_a_removed

    def _is_removed_there(self, event: Event) -> bool:
        if event.id not in self.they_removed:
            return False
        is_unchanged = (("event", event.id), _content(event)) in self.they_left
        return is_unchanged or self._conflict(self._number_of(event), False, True)

    def _shared_event(self, ours: Event, theirs: Event) -> Event:
        if ours == theirs:
            return ours
        if not (isinstance(ours, Round) and isinstance(theirs, Round)):
            side = self._side(("event", ours.id), _content(ours), _content(theirs))
            return self._pick(side, "seats", ours, theirs)
        our_hands, their_hands = ({h.player: h for h in side.hands} for side in (ours, theirs))
        hands = []
        for player in our_hands | their_hands:
            mine, other = our_hands.get(player), their_hands.get(player)
            side = self._side(("hand", ours.id, player), mine, other)
            if not side and self.our_scores[ours.id].get(player) == self.their_scores[ours.id].get(
                player
            ):
                side = Keep.HERE
            hands.append(self._pick(side, self._number_of(ours), mine, other))
        return Round(tuple(filter(None, hands)), ours.id)

    def _pick(self, side: Keep | None, about: int | str, ours: Value, theirs: Value) -> Value:
        if side is None:
            return self._conflict(about, ours, theirs)
        return theirs if side is Keep.THERE else ours

    def _stretch(self, ours: list[Event], theirs: list[Event]) -> Iterator[Event]:
        """Events in the same place that each side knows under its own ids."""
        if not (ours and theirs):
            yield from (*theirs, *ours)
            return
        keys = (
            [_match_key(event, self.our_scores) for event in ours],
            [_match_key(event, self.their_scores) for event in theirs],
        )
        blocks = SequenceMatcher(None, *keys, autojunk=False).get_opcodes()
        for kind, *bounds in blocks:
            mine, other = ours[bounds[0] : bounds[1]], theirs[bounds[2] : bounds[3]]
            if kind == "equal":
                self.aliases.update((b.id, a.id) for a, b in zip(mine, other, strict=True))
                yield from mine
            else:
                is_last = bounds == list(blocks[-1][1:])
                number = self._number_of(ours[min(bounds[0], len(ours) - 1)])
                yield from self._differing(mine, other, number, is_last)

    def _differing(
        self, ours: list[Event], theirs: list[Event], number: int, is_last: bool
    ) -> list[Event]:
        """At the end of a stretch one side may just have come further. Elsewhere, one has erred."""
        our_rounds, their_rounds = ([e for e in s if isinstance(e, Round)] for s in (ours, theirs))
        if not (our_rounds or their_rounds) or (is_last and not (our_rounds and their_rounds)):
            # Rounds that were entered without knowing of a join or leave came before it.
            return [*ours, *theirs] if our_rounds else [*theirs, *ours]
        self.conflicts.append(number)
        if self.keep is Keep.BOTH:
            return [*ours, *theirs]
        pairs = list(zip(our_rounds, their_rounds, strict=False))
        self.aliases.update((other.id, mine.id) for mine, other in pairs)
        if self.keep is Keep.THERE:
            chosen, spare = [self._under_our_id(event) for event in theirs], our_rounds
        else:
            chosen, spare = ours, their_rounds
        return [*chosen, *spare[len(pairs) :]] if is_last else chosen

    def _as_ours(self, event: Event) -> Event:
        """The other side may have its players in another order."""
        if isinstance(event, Round) and event.id not in self.our_ids:
            seats = {player: seat for seat, player in enumerate(self.ours.players)}
            hands = sorted(event.hands, key=lambda hand: seats.get(hand.player, len(seats)))
            event = Round(tuple(hands), event.id)
        return self._under_our_id(event)

    def _under_our_id(self, event: Event) -> Event:
        our_id = event.id not in self.our_ids and self.aliases.get(event.id)
        return replace(event, id=our_id) if our_id else event

    def _number_of(self, event: Event) -> int:
        earlier = self.ours.events[: self.ours.events.index(event)]
        return 1 + sum(isinstance(other, Round) for other in earlier)

    @cached_property
    def our_scores(self) -> dict[int, dict[str, Hashable]]:
        return _scores(self.ours)

    @cached_property
    def their_scores(self) -> dict[int, dict[str, Hashable]]:
        return _scores(self.theirs)

    def _steps(self, changes: Sequence[Change]) -> Counter[Step]:
        steps: Counter[Step] = Counter()
        for change in changes:
            before, after = (
                _facts(replace(side, events=tuple(map(self._under_our_id, side.events or ()))))
                for side in (change.before, change.after)
            )
            changed = (fact for fact in before | after if before.get(fact) != after.get(fact))
            steps.update((fact, before.get(fact), after.get(fact)) for fact in changed)
        return steps


def _facts(parts: Parts) -> dict[Hashable, Hashable]:
    """The smallest things that can change by themselves, each in a form that can be compared."""
    result = parts.result and (frozenset(parts.result.totals.items()), parts.result.winners)
    facts: dict[Hashable, Any] = {
        "edition": parts.edition and parts.edition.id,
        "house_rules": parts.house_rules and frozenset(parts.house_rules.items()),
        "seats": parts.seats and frozenset(parts.seats),
        "seat_order": parts.seat_order,
        "ending": parts.ending and (parts.ending, parts.ending_id or 0),
        "result": result,
        "start": parts.start,
        "location": parts.location,
    }
    for event in parts.events or ():
        facts["event", event.id] = _content(event)
        if isinstance(event, Round):
            facts |= {("hand", event.id, hand.player): hand for hand in event.hands}
    return {fact: value for fact, value in facts.items() if value is not UNSET}


def _content(event: Event) -> Hashable:
    return frozenset(event.hands) if isinstance(event, Round) else replace(event, id=0)


def _removed(steps: Counter[Step]) -> dict[int, Hashable]:
    """The content of each event that these steps removed, by its id."""
    removed = {}
    for step in steps:
        match step:
            case ("event", int(event_id)), content, None:
                removed[event_id] = content
    return removed


def _stretches(events: Sequence[Event], shared_ids: set[int]) -> dict[int | None, list[Event]]:
    """The other events that stand right before each shared one. None stands for the end."""
    stretches: dict[int | None, list[Event]] = {}
    stretch: list[Event] = []
    for event in events:
        if event.id in shared_ids:
            stretches[event.id], stretch = stretch, []
        else:
            stretch.append(event)
    return stretches | {None: stretch}


def _scores(game: Game) -> dict[int, dict[str, Hashable]]:
    """Each hand's points, token and triples. Hands that agree in these are the same hand."""
    scores: dict[int, dict[str, Hashable]] = {}
    for scored in replay(game).rounds:
        # A round that no longer counts has lost its tokens, so each hand is scored by itself.
        hands = (score_hand(score.hand, score.before, game.rules) for score in scored.hands)
        scores[scored.id] = {s.hand.player: (s.points, s.out_token, s.hand.triples) for s in hands}
    return scores


def _match_key(event: Event, scores: Mapping[int, Mapping[str, Hashable]]) -> Hashable:
    return frozenset(scores[event.id].items()) if isinstance(event, Round) else _content(event)
