from dataclasses import replace
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lama_scorer.scorebook.difference import State, difference
from lama_scorer.scorebook.merging import Copy, Keep, merge
from lama_scorer.scoring import Ending, Game, Hand, Join, Round, Rules, Seat
from lama_scorer.storage.values import Change, ChangeKind, Details

NOON = datetime(2026, 3, 6, 12, tzinfo=UTC)


def played(event_id, a, b=1):
    return Round((Hand("A", points=a), Hand("B", points=b)), event_id)


def copy_of(*events):
    return Copy("game", Game((Seat("A"), Seat("B")), events=events), Details(NOON))


def changed(copy, game):
    """The copy after a recorded change."""
    parts = difference(State(copy.game, copy.details), State(game, copy.details))
    change = Change(len(copy.changes) + 2, NOON, ChangeKind.MERGED, *parts)
    return replace(copy, game=game, changes=[*copy.changes, change])


def with_events(copy, *events):
    return changed(copy, replace(copy.game, events=events))


def points(merged):
    return [scored.hands[0].points for scored in merged.game.rounds]


BASE = copy_of(played(1, 5), played(2, 6))


def test_each_sides_correction_of_its_own_hand_is_kept():
    here = with_events(BASE, played(1, 7), played(2, 6))
    there = with_events(BASE, played(1, 5, 9), played(2, 6))
    merged = merge(here, there)
    assert (merged.game.events, merged.conflicts) == ((played(1, 7, 9), played(2, 6)), [])


@pytest.mark.parametrize(("keep", "kept"), [(None, 7), (Keep.THERE, 8)])
def test_two_corrections_of_one_hand_are_a_conflict(keep, kept):
    here, there = (with_events(BASE, played(1, 5), played(2, a)) for a in (7, 8))
    merged = merge(here, there, keep)
    assert (points(merged), merged.conflicts) == ([5, kept], [2])


def test_a_correction_that_was_taken_back_here_does_not_return():
    there = with_events(BASE, played(1, 7), played(2, 6))
    merged = merge(changed(there, BASE.game), there)
    assert (points(merged), merged.conflicts) == ([5, 6], [])


def test_a_round_that_was_removed_there_and_corrected_here_is_a_conflict():
    there = with_events(BASE, played(1, 5))
    assert points(merge(BASE, there)) == [5]
    assert merge(with_events(BASE, played(1, 5), played(2, 7)), there).conflicts == [2]


def test_a_round_that_was_put_in_there_goes_to_its_place():
    merged = merge(BASE, copy_of(played(1, 5), played(3, 9), played(2, 6)))
    assert (points(merged), merged.conflicts) == ([5, 9, 6], [])


@pytest.mark.parametrize(
    ("keep", "kept"), [(Keep.HERE, [5, 6, 8]), (Keep.THERE, [5, 7, 8]), (Keep.BOTH, [5, 6, 7, 8])]
)
def test_no_answer_to_a_slip_loses_the_rounds_after_it(keep, kept):
    merged = merge(BASE, copy_of(played(11, 5), played(12, 7), played(13, 8)), keep)
    assert (points(merged), merged.conflicts) == (kept, [2])


@pytest.mark.parametrize(
    ("keep", "kept"), [(Keep.HERE, [5, 7, 8]), (Keep.THERE, [5, 6, 8]), (Keep.BOTH, [5, 6, 7, 8])]
)
def test_no_answer_loses_the_rounds_after_a_join(keep, kept):
    later = [Round((*played(0, a).hands, Hand("C", points=1)), a) for a in (7, 8)]
    here = copy_of(played(1, 5), Join("C", 0, 3), *later)
    merged = merge(here, BASE, keep)
    assert (points(merged), merged.conflicts) == (kept, [2])


def test_an_ending_arrives_unless_the_game_went_on_here():
    stopped = changed(BASE, replace(BASE.game, ending=Ending.STOPPED, ending_id=9))
    assert merge(BASE, stopped).game.ending is Ending.STOPPED
    longer = copy_of(*BASE.game.events, played(3, 7))
    for here, there in ((longer, stopped), (stopped, longer)):
        assert merge(here, there).conflicts == ["ending"]
        assert [merge(here, there, keep).game for keep in Keep] == [
            here.game,
            there.game,
            longer.game,
        ]


def test_other_rules_are_a_conflict_unless_the_record_shows_the_correction():
    shorter = replace(BASE.game, rules=Rules(finish_at=30))
    assert merge(BASE, replace(BASE, game=shorter)).conflicts == ["house_rules"]
    assert merge(BASE, changed(BASE, shorter))[::3] == (shorter, [])


def test_copies_that_cannot_be_one_game_are_a_conflict():
    third = Round((*played(4, 1).hands, Hand("C", points=1)), 4)
    here = copy_of(*BASE.game.events, Join("C", 0, 3), third)
    there = replace(
        BASE, game=replace(BASE.game, seats=(Seat("A"), Seat("B"), Seat("C")), events=())
    )
    merged = merge(here, there, Keep.BOTH)
    assert (merged.game, merged.conflicts) == (here.game, ["seats"])


@given(
    st.lists(st.tuples(st.integers(0, 2), st.integers(0, 9), st.integers(1, 3)), max_size=8),
    st.data(),
)
def test_the_later_of_two_states_of_one_game_wins_whichever_arrives(edits, data):
    states = [BASE]
    for event_id, (kind, pick, a) in enumerate(edits, 10):
        events = list(states[-1].game.events)
        if kind == 0 or not events:
            events.insert(pick % (len(events) + 1), played(event_id, a))
        elif kind == 1:
            del events[pick % len(events)]
        else:
            events[pick % len(events)] = played(events[pick % len(events)].id, a)
        states.append(with_events(states[-1], *events))
    earlier, later = data.draw(st.sampled_from(states)), states[-1]
    for here, there in ((earlier, later), (later, earlier)):
        merged = merge(here, there)
        assert (merged.game, merged.conflicts) == (later.game, [])
