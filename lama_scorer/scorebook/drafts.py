"""The shared draft: hands that phones have tapped for a round that nobody has saved yet."""

from dataclasses import replace

from lama_scorer.scoring import check_copies, check_hand

from .errors import PlayerNotFound, RoundOutOfTurn
from .rounds import read_entered_hand
from .sheet import Json, write_hand
from .stored_game import StoredGame, rules_of_the_game


def set_draft_hand(stored: StoredGame, number: int, written: Json) -> None:
    """A hand with neither cards nor points is one not yet entered; it may still hold triples."""
    stored.require_active()
    expected = len(stored.outcome.rounds) + 1
    if number != expected:
        raise RoundOutOfTurn(number=number, expected=expected)
    if written["player_id"] not in stored.outcome.seated:
        raise PlayerNotFound
    rules, row = stored.game.rules, stored.row
    with rules_of_the_game(row.group_id):
        hand = read_entered_hand(written, rules)
        is_entered = hand.cards is not None or hand.points is not None
        check_hand(hand if is_entered else replace(hand, cards=()), rules)
        check_copies(hand.cards or (), rules.edition)
    hands = [h for h in (row.draft or {}).get("hands", ()) if h["player_id"] != hand.player]
    if is_entered or hand.triples:
        hands.append(write_hand(hand))
    stored.save_unrecorded(draft={"number": number, "hands": hands} if hands else None)
