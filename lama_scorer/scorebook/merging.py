"""Merging another copy of a game into the one that is here, by ids.

A copy comes from a phone's queue, its file, an export or `PUT /kept-games`. Each of its events is

- here under the same id. The two are compared hand by hand. Where they differ, the side whose
  record shows that it has moved on from the other's value wins.
- removed here. It stays removed.
- here under another id, with the same scores in the same place. The id becomes an alias.
- new. It is added.

A round without an id is the one that has, or once had, the same hands under the same number.

Whatever this does not decide is a conflict, which a person settles. For example:

    here    1  2  3        1  2* 3        1  2  3
    there   1  2  3  4     1  2  3  4     1  2  x
    merged  1  2  3  4     1  2* 3  4     a conflict over round 3

where 2* was corrected here, and x is a third round with another id and other cards.
"""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher
from itertools import count, takewhile
from typing import NamedTuple, TypeVar

from lama_scorer.scoring import Event, Game, Round, ScoringError, check_game, replay, score_hand
from lama_scorer.storage.values import Aliases, Change, Details, Parts

from .difference import State
from .identity import with_event_ids
from .precedence import Keep, Precedence, content_of, facts_of

__all__ = ["Copy", "Keep", "Merged", "merge"]

Value = TypeVar("Value")


@dataclass(frozen=True)
class Copy:
    """A game as one phone, file or database has it. `game` must pass `check_game`."""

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
        self.our_events = {event.id: event for event in self.ours.events}
        self.aliases = dict(here.aliases.events)
        for alias, their_id in there.aliases.events.items():
            if their_id and alias in self.our_events:
                self.aliases.setdefault(their_id, alias)
        theirs = with_event_ids(_with_known_ids(there.game, here), there.id)
        self.theirs = replace(theirs, events=tuple(map(self._as_ours, theirs.events)))
        self.precedence = Precedence(self._record_of(here), self._record_of(there))
        self.our_facts = facts_of(State(self.ours, here.details).parts)
        self.their_facts = facts_of(State(self.theirs, there.details).parts)

    def result(self) -> Merged:
        ours, theirs = self.ours, self.theirs
        if (ours.result is None) != (theirs.result is None):
            game = self._rounds_or_result()
        else:
            game = self._with_ending(replace(self._setup(), events=self._events()))
        try:
            check_game(game)
        except ScoringError:
            game = self._settle(None, "seats", ours, theirs)
        here, there = self.here, self.there
        details = replace(
            here.details,
            start=self._unless_outdated("start", here.details.start, there.details.start),
            location=self._unless_outdated(
                "location", here.details.location, there.details.location
            ),
        )
        aliases = Aliases(
            {**there.aliases.events, **self.aliases},
            {**there.aliases.players, **here.aliases.players},
        )
        return Merged(game, details, aliases, list(dict.fromkeys(self.conflicts)))

    def _later(self, fact: Hashable) -> Keep | None:
        return self.precedence.later(fact, self.our_facts.get(fact), self.their_facts.get(fact))

    def _settle(self, later: Keep | None, about: int | str, ours: Value, theirs: Value) -> Value:
        """Returns the later value. If neither is known to be later, it notes a conflict."""
        if later is None:
            self.conflicts.append(about)
        return theirs if (later or self.keep) is Keep.THERE else ours

    def _unless_outdated(self, fact: str, ours: Value, theirs: Value) -> Value:
        """Keeps ours unless theirs is provably later. It is for facts that change no score."""
        return theirs if self._later(fact) is Keep.THERE else ours

    def _game_with_later(self, fact: str) -> Game:
        return self._settle(self._later(fact), fact, self.ours, self.theirs)

    def _setup(self) -> Game:
        edition = self._game_with_later("edition").rules.edition
        order = self._unless_outdated("seat_order", self.ours.seat_order, self.theirs.seat_order)
        return replace(
            self.ours,
            rules=replace(self._game_with_later("house_rules").rules, edition=edition),
            seats=self._game_with_later("seats").seats,
            result=self._game_with_later("result").result,
            seat_order=order,
        )

    def _with_ending(self, game: Game) -> Game:
        """An ending is in conflict with rounds that the other side has played after it."""
        ours, theirs = self.ours, self.theirs
        if theirs.ending == ours.ending and theirs.ending_id not in (0, ours.ending_id):
            self.aliases.setdefault(theirs.ending_id, ours.ending_id)
        is_known_here = theirs.ending == ours.ending or theirs.ending_id in self.aliases
        chosen = ours if is_known_here else self._game_with_later("ending")
        other = theirs if chosen is ours else ours
        seen_ids = {self.aliases.get(event.id) or event.id for event in chosen.events}
        went_on = bool(game.rounds) and game.rounds[-1].id not in seen_ids
        if chosen.ending and not other.ending and went_on:
            preferred = self._settle(None, "ending", ours, theirs)
            if preferred is other or self.keep is Keep.BOTH:
                chosen = other
            else:
                game = replace(game, events=chosen.events)
        return replace(game, ending=chosen.ending, ending_id=chosen.ending_id)

    def _rounds_or_result(self) -> Game:
        """One side knows only the final totals. The rounds stay, if they add up to those."""
        by_rounds, by_result = sorted((self.ours, self.theirs), key=lambda g: g.result is not None)
        if not by_rounds.rounds:
            return by_result
        totals = {standing.player: standing.total for standing in replay(by_rounds).standings}
        if by_result.result and by_result.result.totals.items() <= totals.items():
            return by_rounds
        preferred = self._settle(None, "result", self.ours, self.theirs)
        return by_rounds if self.keep is Keep.BOTH else preferred

    def _events(self) -> tuple[Event, ...]:
        """Goes from one event that both have to the next, and merges the stretch between them."""
        theirs = {e.id: e for e in self.theirs.events if not self._is_removed_here(e)}
        ours = [e for e in self.ours.events if e.id in theirs or not self._is_removed_there(e)]
        shared_ids = theirs.keys() & self.our_events.keys()
        their_stretches = _stretches(list(theirs.values()), shared_ids)
        merged: list[Event] = []
        for next_id, stretch in _stretches(ours, shared_ids).items():
            merged += self._stretch(stretch, their_stretches[next_id])
            if next_id:
                merged.append(self._shared_event(self.our_events[next_id], theirs[next_id]))
        return tuple(merged)

    def _is_removed_here(self, event: Event) -> bool:
        was_here = event.id in self.aliases or event.id in self.precedence.removed_here
        return was_here and event.id not in self.our_events

    def _is_removed_there(self, event: Event) -> bool:
        """If it has been corrected here meanwhile, that is a conflict."""
        if event.id not in self.precedence.removed_there:
            return False
        is_unchanged = self._later(("event", event.id)) is Keep.THERE
        return is_unchanged or self._settle(None, self._number_of(event), False, True)

    def _shared_event(self, ours: Event, theirs: Event) -> Event:
        if ours == theirs or not (isinstance(ours, Round) and isinstance(theirs, Round)):
            return self._settle(self._later(("event", ours.id)), "seats", ours, theirs)
        our_hands, their_hands = ({h.player: h for h in side.hands} for side in (ours, theirs))
        our_scores, their_scores = (_scores(game)[ours.id] for game in (self.ours, self.theirs))
        number, hands = self._number_of(ours), []
        for player in our_hands | their_hands:
            later = self._later(("hand", ours.id, player))
            if not later and our_scores.get(player) == their_scores.get(player):
                later = Keep.HERE
            hands.append(
                self._settle(later, number, our_hands.get(player), their_hands.get(player))
            )
        return Round(tuple(filter(None, hands)), ours.id)

    def _stretch(self, ours: list[Event], theirs: list[Event]) -> Iterator[Event]:
        """Merges the events in one stretch, which each side knows under ids of its own."""
        if not (ours and theirs):
            yield from (*theirs, *ours)
            return
        keys = _match_keys(ours, self.ours), _match_keys(theirs, self.theirs)
        blocks = SequenceMatcher(None, *keys, autojunk=False).get_opcodes()
        for block in blocks:
            kind, our_start, our_end, their_start, their_end = block
            mine, other = ours[our_start:our_end], theirs[their_start:their_end]
            if kind == "equal":
                self.aliases.update((b.id, a.id) for a, b in zip(mine, other, strict=True))
                yield from mine
            else:
                number = self._number_of(ours[min(our_start, len(ours) - 1)])
                yield from self._differing(mine, other, number, is_last=block is blocks[-1])

    def _differing(
        self, ours: list[Event], theirs: list[Event], number: int, *, is_last: bool
    ) -> list[Event]:
        """Merges events that do not match.

        At the end of a stretch one side may simply have played further. Anywhere else one of them
        is mistaken, which is a conflict.
        """
        our_rounds, their_rounds = ([e for e in s if isinstance(e, Round)] for s in (ours, theirs))
        if not (our_rounds or their_rounds) or (is_last and not (our_rounds and their_rounds)):
            # Rounds that were entered without knowing of a join or leave came before it.
            return [*ours, *theirs] if our_rounds else [*theirs, *ours]
        self.conflicts.append(number)
        if self.keep is Keep.BOTH:
            first = list(takewhile(lambda event: isinstance(event, Round), ours))
            return [*first, *theirs, *ours[len(first) :]]
        pairs = list(zip(our_rounds, their_rounds, strict=False))
        self.aliases.update((other.id, mine.id) for mine, other in pairs)
        chosen, other = (theirs, ours) if self.keep is Keep.THERE else (ours, theirs)
        paired = {event for pair in pairs for event in pair}
        unpaired = [event for event in other if event not in paired]
        chosen = list(map(self._as_ours, chosen))
        if not is_last:
            self.aliases.update((dropped.id, None) for dropped in unpaired)
            return chosen
        # Further rounds need the joins and leaves that came before them, but none twice.
        moved = {event.player for event in chosen if not isinstance(event, Round)}
        return [*chosen, *(e for e in unpaired if isinstance(e, Round) or e.player not in moved)]

    def _as_ours(self, event: Event) -> Event:
        """Gives the other side's event the id that it has here, and puts its hands in our order."""
        if event.id in self.our_events:
            return event
        if isinstance(event, Round):
            seats = {player: seat for seat, player in enumerate(self.ours.players)}
            hands = sorted(event.hands, key=lambda hand: seats.get(hand.player, len(seats)))
            event = Round(tuple(hands), event.id)
        return replace(event, id=self.aliases.get(event.id) or event.id)

    def _record_of(self, copy: Copy) -> Iterator[tuple[Parts, Parts]]:
        def as_ours(side: Parts) -> Parts:
            return replace(side, events=tuple(map(self._as_ours, side.events or ())))

        return ((as_ours(change.before), as_ours(change.after)) for change in copy.changes)

    def _number_of(self, event: Event) -> int:
        earlier = self.ours.events[: self.ours.events.index(event)]
        return 1 + sum(isinstance(other, Round) for other in earlier)


def _with_known_ids(game: Game, here: Copy) -> Game:
    """Rounds without an id get that of the round here that they are a copy of."""
    known: dict[tuple[int | None, Hashable], int] = {}
    for change in here.changes:
        for event in (*(change.before.events or ()), *(change.after.events or ())):
            known[change.round_number, content_of(event)] = event.id
    for number, event in enumerate(here.game.rounds, 1):
        known[number, content_of(event)] = event.id
    events, numbers = [], count(1)
    for event in game.events:
        known_id = known.get((next(numbers), content_of(event))) if isinstance(event, Round) else 0
        events.append(replace(event, id=event.id or known_id or 0))
    return replace(game, events=tuple(events))


def _stretches(events: Sequence[Event], shared_ids: set[int]) -> dict[int | None, list[Event]]:
    """Groups the unshared events by the shared one that follows them, with None for the end."""
    stretches: dict[int | None, list[Event]] = {}
    stretch: list[Event] = []
    for event in events:
        if event.id in shared_ids:
            stretches[event.id], stretch = stretch, []
        else:
            stretch.append(event)
    return stretches | {None: stretch}


def _scores(game: Game) -> dict[int, dict[str, Hashable]]:
    """Returns each hand's points, token and triples. Hands that agree in these are equal."""
    scores: dict[int, dict[str, Hashable]] = {}
    for scored in replay(game).rounds:
        # A round that no longer counts has lost its tokens, so each hand is scored by itself.
        hands = (score_hand(score.hand, score.before, game.rules) for score in scored.hands)
        scores[scored.id] = {s.hand.player: (s.points, s.out_token, s.hand.triples) for s in hands}
    return scores


def _match_keys(events: Sequence[Event], game: Game) -> list[Hashable]:
    scores = _scores(game)
    return [frozenset(scores[e.id].items()) if e.id in scores else content_of(e) for e in events]
