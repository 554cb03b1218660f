"""Entering, correcting and removing rounds."""

from collections.abc import Sequence
from dataclasses import replace

from lama_scorer.scoring import (
    Ending,
    Game,
    Hand,
    HandScore,
    Round,
    RoundScore,
    Rules,
    check_round,
    check_token_choice,
    score_hand,
)
from lama_scorer.storage.columns import now

from .errors import RoundNotFound, RoundOutOfTurn, RoundsChanged, RoundTaken
from .sheet import Json
from .stored_game import Change, StoredGame, rules_of_the_game


def add_round(
    stored: StoredGame, number: int, written: Sequence[Json], follows: int | None = None
) -> bool:
    """Store the next round. Returns False if the very same round is there already.

    `follows` is the id of the round before, as the sender knew it, or 0 for none.
    """
    outcome = stored.outcome
    ids_before = [0, *(scored.id for scored in outcome.rounds)]
    if number <= len(ids_before) and follows not in (None, ids_before[number - 1]):
        raise RoundsChanged
    if 1 <= number <= len(outcome.rounds):
        saved = outcome.rounds[number - 1]
        if _essence(_rescore(stored, saved, written)) != _essence(_fresh(stored, saved)):
            raise RoundTaken(number=number)
        return False
    stored.require_active()
    if number != len(outcome.rounds) + 1:
        raise RoundOutOfTurn(number=number, expected=len(outcome.rounds) + 1)
    totals = {standing.player: standing.total or 0 for standing in outcome.standings}
    scores = _score(stored, {player: totals[player] for player in outcome.seated}, written)
    game = stored.game.then(Round(tuple(score.hand for score in scores), stored.next_event_id))
    stored.save(Change.ROUND_ADDED, game, round_number=number, played_at=now())
    return True


def correct_round(stored: StoredGame, number: int, written: Sequence[Json]) -> None:
    scores = _rescore(stored, scored_round(stored, number), written)
    game = stored.game.with_round(number, (score.hand for score in scores))
    stored.save(Change.ROUND_CORRECTED, game, round_number=number)


def remove_round(stored: StoredGame, number: int) -> None:
    scored_round(stored, number)
    game = reopened_if_empty(stored.game.without_round(number))
    stored.save(Change.ROUND_REMOVED, game, round_number=number)


def reopened_if_empty(game: Game) -> Game:
    """A stopped game that has lost its last round has no winner to stand on."""
    is_empty = game.ending is Ending.STOPPED and not game.rounds and not game.result
    return replace(game, ending=None) if is_empty else game


def scored_round(stored: StoredGame, number: int) -> RoundScore:
    if not 1 <= number <= len(stored.outcome.rounds):
        raise RoundNotFound(number=number)
    return stored.outcome.rounds[number - 1]


def read_entered_hand(written: Json, rules: Rules) -> Hand:
    """A hand as a client writes it, with its cards in any accepted spelling."""
    cards, points = written.get("cards"), written.get("points")
    token = written.get("return_token")
    if token == 0 and (cards or points):
        token = None
    if cards is not None:
        cards = tuple(map(rules.edition.read_card, cards))
    return Hand(written["player_id"], cards, points, token, written.get("triples", 0))


def _score(
    stored: StoredGame,
    totals: dict[str, int],
    written: Sequence[Json],
    accepted: Sequence[HandScore] = (),
) -> list[HandScore]:
    """Check and score hands for the players in `totals`, in their order.

    A token choice in `accepted` is not checked again: a correction may have made it impossible.
    """
    rules = stored.game.rules
    choices = {(score.hand.player, score.hand.return_token) for score in accepted}
    with rules_of_the_game(stored.row.group_id):
        hands = [read_entered_hand(hand, rules) for hand in written]
        check_round(hands, totals, rules)
        by_player = {hand.player: hand for hand in hands}
        scores = [score_hand(by_player[player], total, rules) for player, total in totals.items()]
        for score in scores:
            if (score.hand.player, score.hand.return_token) not in choices:
                check_token_choice(score)
    return scores


def _rescore(stored: StoredGame, saved: RoundScore, written: Sequence[Json]) -> list[HandScore]:
    totals = {score.hand.player: score.before for score in saved.hands}
    return _score(stored, totals, written, saved.hands)


def _fresh(stored: StoredGame, saved: RoundScore) -> list[HandScore]:
    """A saved round's scores with their tokens, even if the round no longer counts."""
    return [score_hand(score.hand, score.before, stored.game.rules) for score in saved.hands]


def _essence(scores: Sequence[HandScore]) -> list[tuple[int, int, int]]:
    return [(score.points, score.out_token, score.hand.triples) for score in scores]
