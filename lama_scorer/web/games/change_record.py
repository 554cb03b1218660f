"""A game's changes in words: for each one, what stood before and what stood after."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from lama_scorer.i18n import N_, _, ngettext, translate
from lama_scorer.scorebook.changes import is_revertible
from lama_scorer.scorebook.difference import replaced_player
from lama_scorer.scorebook.paging import Page
from lama_scorer.scorebook.players import player_names
from lama_scorer.scorebook.record import list_changes, reverted_versions
from lama_scorer.scorebook.stored_game import StoredGame
from lama_scorer.scoring import HOUSE_RULES, Hand, Join, Leave, Round, card_name
from lama_scorer.storage.values import Change, ChangeKind, Parts

from ..templating import when

_PAGE_SIZE = 30
_TITLES = {
    ChangeKind.ROUND_ADDED: N_("Round %(number)s entered"),
    ChangeKind.ROUND_CORRECTED: N_("Round %(number)s corrected"),
    ChangeKind.ROUND_REMOVED: N_("Round %(number)s removed"),
    ChangeKind.PLAYER_JOINED: N_("A latecomer joined"),
    ChangeKind.PLAYER_RETURNED: N_("A player came back"),
    ChangeKind.PLAYER_LEFT: N_("A player left"),
    ChangeKind.PLAYER_REPLACED: N_("Wrong player put right"),
    ChangeKind.PLAYER_REMOVED: N_("Player taken out of the game"),
    ChangeKind.START_CORRECTED: N_("Starting points corrected"),
    ChangeKind.RESULT_CORRECTED: N_("Totals corrected"),
    ChangeKind.DETAILS_CORRECTED: N_("Details corrected"),
    ChangeKind.STOPPED: N_("Finished early"),
    ChangeKind.ABANDONED: N_("Abandoned"),
    ChangeKind.REOPENED: N_("Reopened"),
    ChangeKind.DELETED: N_("Deleted"),
    ChangeKind.RESTORED: N_("Brought back"),
    ChangeKind.REVERTED: N_("Change %(reverts)s reverted"),
    ChangeKind.SEATS_REORDERED: N_("Seats changed"),
    ChangeKind.MERGED: N_("Brought in from another phone"),
}

# A fact is a key, a label and a value. The key pairs its values before and after a change.
Fact = tuple[tuple[object, ...], str, str]


@dataclass(frozen=True)
class DescribedChange:
    change: Change
    title: str
    lines: list[tuple[str, str, str]]
    revertible: bool


def change_record(stored: StoredGame, cursor: str | None) -> Page[DescribedChange]:
    page = list_changes(stored.row, _PAGE_SIZE, cursor)
    names = player_names(stored.row.group_id)
    reverted = reverted_versions(stored.row)
    entries = [
        DescribedChange(
            change,
            _title(change),
            _lines(change, names),
            is_revertible(change) and change.version not in reverted,
        )
        for change in page.items
    ]
    return Page(entries, page.next)


def _title(change: Change) -> str:
    # People count changes from 1; version 1 is the game before any.
    reverts = change.reverts and change.reverts - 1
    return _(_TITLES[change.kind], number=change.round_number, reverts=reverts)


def _lines(change: Change, names: Mapping[str, str]) -> list[tuple[str, str, str]]:
    if replacement := replaced_player(change):
        return [(_("Player"), _name(replacement[0], names), _name(replacement[1], names))]
    labels: dict[object, str] = {}
    sides: list[dict[object, str]] = [{}, {}]
    for side, parts in zip(sides, (change.before, change.after), strict=True):
        for subject, label, value in (*_details(parts), *_players(parts, names)):
            labels[subject], side[subject] = label, value
    lines = [(label, sides[0].get(key, ""), sides[1].get(key, "")) for key, label in labels.items()]
    return [line for line in lines if line[1] != line[2]]


def _details(parts: Parts) -> Iterator[Fact]:
    if parts.edition:
        yield ("edition",), _("Edition"), translate(parts.edition.name)
    for rule in HOUSE_RULES if parts.house_rules else ():
        value = (parts.house_rules or {})[rule.name]
        answer = _("yes") if value else _("no")
        yield (rule.name,), translate(rule.label), str(value) if rule.numbers else answer
    if parts.start:
        yield ("date",), _("Date and time"), when(parts.start)
    if parts.location:
        yield ("place",), _("Place"), parts.location


def _players(parts: Parts, names: Mapping[str, str]) -> Iterator[Fact]:
    if parts.seat_order:
        order = ", ".join(_name(player, names) for player in parts.seat_order)
        yield ("seat order",), _("Seat order"), order
    for seat in parts.seats or ():
        start = _("starts on %(points)s", points=seat.starting_points)
        yield ("seat", seat.player), _name(seat.player, names), start
    for player, total in parts.result.totals.items() if parts.result else ():
        yield ("seat", player), _name(player, names), str(total)
    for event in parts.events or ():
        if isinstance(event, Round):
            for hand in event.hands:
                yield (event.id, hand.player), _name(hand.player, names), _hand(hand)
        else:
            yield (event.id,), _name(event.player, names), _seat_change(event)


def _seat_change(event: Join | Leave) -> str:
    if isinstance(event, Leave):
        return _("leaves")
    points = event.starting_points
    return _("starts on %(points)s", points=points) if points else _("sits down")


def _hand(hand: Hand) -> str:
    if hand.cards:
        words = [", ".join(card_name(card, translate) for card in hand.cards)]
    elif hand.points:
        words = [ngettext("%(num)s point", "%(num)s points", hand.points)]
    elif hand.return_token is not None:
        words = [_("went out: %(token)s back", token=hand.return_token)]
    else:
        words = [_("went out")]
    if hand.triples:
        words.append(_("triples: %(count)s", count=hand.triples))
    return "; ".join(words)


def _name(player_id: str, names: Mapping[str, str]) -> str:
    return names.get(player_id) or _("a deleted player")
