"""Reverting a recorded change."""

from collections.abc import Sequence

from lama_scorer.errors import Invalid, NotFound
from lama_scorer.scoring import Join
from lama_scorer.storage.values import Change, ChangeKind
from lama_scorer.unset import UNSET

from .difference import State, replaced_player, taken_back
from .errors import CannotRevert, ChangedSince, PlayerNotFound
from .players import player_names
from .record import changes_since
from .rounds import reopened_if_empty
from .seating import with_player_replaced
from .stored_game import StoredGame


def is_revertible(change: Change) -> bool:
    """Deleting and restoring need the host key, so a player cannot revert them."""
    return change.after.deleted is UNSET


def revert_change(stored: StoredGame, version: int) -> StoredGame:
    """Takes one change back and keeps the later ones. The revert is itself a recorded change."""
    changes = changes_since(stored.row, version)
    if not changes or changes[0].version != version or not is_revertible(changes[0]):
        raise NotFound
    change, *later = changes
    try:
        game, details = _without_change(stored, change, later)
        if not player_names(stored.row.group_id).keys() >= set(game.players):
            raise CannotRevert(reason=PlayerNotFound())
        return stored.save(
            ChangeKind.REVERTED,
            reopened_if_empty(game),
            details,
            round_number=change.round_number,
            reverts=version,
        )
    except Invalid as refusal:
        raise CannotRevert(reason=refusal) from refusal


def _without_change(stored: StoredGame, change: Change, later: Sequence[Change]) -> State:
    # A change of players also affects the rounds entered after it, which its record does not hold.
    if replacement := replaced_player(change):
        old_id, new_id = replacement
        if new_id not in stored.game.players:
            raise ChangedSince
        return State(with_player_replaced(stored, new_id, old_id), stored.details)
    for old_id, new_id in filter(None, map(replaced_player, later)):
        change = change.with_players({old_id: new_id})
    state = taken_back(stored.state, change)
    match change.kind, change.after.events:
        case ChangeKind.PLAYER_JOINED, [Join(player=latecomer)]:
            return State(stored.game.without_player(latecomer), stored.details)
    return state
