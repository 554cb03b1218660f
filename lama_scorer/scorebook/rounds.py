"""Entering, correcting and removing rounds, and the shared draft of the next one."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from lama_scorer.scoring import (
    Ending,
    Game,
    Hand,
    HandScore,
    Round,
    RoundScore,
    Rules,
    check_copies,
    check_hand,
    check_round,
    check_token_choice,
    replay,
    score_hand,
)
from lama_scorer.storage.columns import now
from lama_scorer.storage.values import ChangeKind, Draft, DraftHand

from .clock import utc_instant
from .errors import PlayerNotFound, RoundNotFound, RoundOutOfTurn, RoundsChanged, RoundTaken
from .groups import get_group
from .identity import new_event_id
from .merging import merge
from .stored_game import StoredGame, rules_of_the_game


@dataclass(frozen=True, kw_only=True)
class WrittenHand:
    """A hand as a client writes it. Which spellings are cards depends on the game's edition."""

    player_id: str = ""
    cards: Sequence[object] | None = None
    points: int | None = None
    return_token: int | None = None
    triples: int = 0

    @classmethod
    def of(cls, hand: Hand) -> "WrittenHand":
        return cls(
            player_id=hand.player,
            cards=hand.cards,
            points=hand.points,
            return_token=hand.return_token,
            triples=hand.triples,
        )

    def read(self, rules: Rules) -> Hand:
        cards = None if self.cards is None else tuple(map(rules.edition.read_card, self.cards))
        token = None if self.return_token == 0 and (cards or self.points) else self.return_token
        return Hand(self.player_id, cards, self.points, token, self.triples)


@dataclass(frozen=True)
class NewRound:
    number: int
    hands: Sequence[WrittenHand]
    # This is the id of the round before as the sender knew it, or 0 for none.
    follows: int | None = None
    by: str | None = None
    id: int | None = None
    insert: bool = False
    played_at: datetime | None = None


@dataclass(frozen=True)
class TappedHand(WrittenHand):
    number: int
    by: str | None = None
    tapping: bool = False


def add_round(stored: StoredGame, new: NewRound) -> tuple[StoredGame, bool]:
    """Saves the round, and also says whether it was new: the same one may be there already."""
    if new.id and stored.has_seen(new.id):
        return stored.note_delivery(), False
    number = _number_of(stored, new)
    is_next = number > len(stored.outcome.rounds) and not new.insert
    # A round with an id was really played. If a correction has ended the game before it, it is
    # stored all the same, and does not count.
    if stored.game.result or (is_next and (stored.game.ending or not new.id)):
        stored.require_active()
    if number > (expected := len(stored.outcome.rounds) + 1):
        raise RoundOutOfTurn(number=number, expected=expected)

    as_sent = replace(stored.copy, game=_as_the_sender_has_it(stored, number, new))
    merged = merge(stored.copy, as_sent)
    is_new = merged.game != stored.game
    # A round from before a join or leave would slip in ahead of the one that has its number.
    if merged.conflicts or (is_new and not is_next and not new.insert):
        raise RoundTaken(number=number)
    if not is_new:
        stored.note_delivery()
    # A round that is added after the rematch began must not make this the current game again.
    if is_new and is_next and (new.played_at or not stored.row.rematch_id):
        stored.row.played_at = _time_of(stored, new)
    by = new.by and stored.current_id(new.by)
    saved = stored.save(
        ChangeKind.ROUND_ADDED,
        merged.game,
        aliases=merged.aliases if new.id else None,
        round_number=number,
        made_by=by if by in stored.names else None,
    )
    return saved, is_new


def correct_round(stored: StoredGame, number: int, hands: Sequence[WrittenHand]) -> StoredGame:
    saved = scored_round(stored, number)
    totals = {score.hand.player: score.before for score in saved.hands}
    game = stored.game.with_round(number, _checked(stored, totals, hands, saved.hands))
    return stored.save(ChangeKind.ROUND_CORRECTED, game, round_number=number)


def correct_hands(stored: StoredGame, number: int, hands: Sequence[WrittenHand]) -> StoredGame:
    """The hands that are not given stay as they are."""
    corrected = {stored.current_id(hand.player_id) for hand in hands}
    saved = (score.hand for score in scored_round(stored, number).hands)
    others = [WrittenHand.of(hand) for hand in saved if hand.player not in corrected]
    return correct_round(stored, number, [*hands, *others])


def remove_round(stored: StoredGame, number: int) -> StoredGame:
    scored_round(stored, number)
    game = reopened_if_empty(stored.game.without_round(number))
    return stored.save(ChangeKind.ROUND_REMOVED, game, round_number=number)


def remove_round_by_id(stored: StoredGame, round_id: int) -> StoredGame:
    """Removes the round for good, even if it has not arrived yet."""
    current_id = stored.note_delivery().current_event_id(round_id)
    for scored in stored.outcome.rounds:
        if scored.id == current_id:
            return remove_round(stored, scored.number)
    aliases = None if stored.has_seen(round_id) else stored.row.aliases.with_removed(round_id)
    return stored.save(ChangeKind.ROUND_REMOVED, aliases=aliases)


def set_draft_hand(stored: StoredGame, player_id: str, tapped: TappedHand) -> StoredGame:
    """A hand with neither cards nor points is one not yet entered; it may still hold triples."""
    _require_next(stored, tapped.number)
    player_id, rules = stored.current_id(player_id), stored.game.rules
    if player_id not in stored.outcome.seated:
        raise PlayerNotFound
    with rules_of_the_game(stored.row.group_id):
        hand = replace(tapped.read(rules), player=player_id)
        is_entered = hand.cards is not None or hand.points is not None
        check_hand(hand if is_entered else replace(hand, cards=()), rules)
        check_copies(hand.cards or (), rules.edition)
    earlier = stored.draft.hands if stored.draft else ()
    hands = [entry for entry in earlier if entry.hand.player != player_id]
    if is_entered or hand.triples or tapped.tapping:
        hands.append(DraftHand(hand, tapped.by, tapped.tapping))
    return stored.save_draft(Draft(tapped.number, tuple(hands)) if hands else None)


def reopened_if_empty(game: Game) -> Game:
    """A stopped game that has lost its last round can have no winner, so it runs again."""
    is_empty = game.ending is Ending.STOPPED and not game.rounds and not game.result
    return replace(game, ending=None, ending_id=0) if is_empty else game


def scored_round(stored: StoredGame, number: int) -> RoundScore:
    if not 1 <= number <= len(stored.outcome.rounds):
        raise RoundNotFound(number=number)
    return stored.outcome.rounds[number - 1]


def _require_next(stored: StoredGame, number: int) -> None:
    stored.require_active()
    if number != (expected := len(stored.outcome.rounds) + 1):
        raise RoundOutOfTurn(number=number, expected=expected)


def _time_of(stored: StoredGame, new: NewRound) -> datetime:
    if not new.played_at:
        return now()
    return min(utc_instant(new.played_at, get_group(stored.row.group_id).timezone), now())


def _number_of(stored: StoredGame, new: NewRound) -> int:
    """A round with an id goes after the one that it follows, whatever its number has become."""
    if new.follows is None:
        return new.number
    ids = [0, *(scored.id for scored in stored.outcome.rounds)]
    follows = new.follows and stored.current_event_id(new.follows)
    if new.id and follows in ids:
        return ids.index(follows or 0) + 1
    if new.id or (new.number <= len(ids) and follows != ids[new.number - 1]):
        raise RoundsChanged
    return new.number


def _as_the_sender_has_it(stored: StoredGame, number: int, new: NewRound) -> Game:
    """Returns the game with the new round, and without any later ones unless it is inserted."""
    game, events = stored.game, stored.game.events
    places = [place for place, event in enumerate(events) if isinstance(event, Round)]
    first, last = [-1, *places][number - 1] + 1, [*places, len(events)][number - 1]

    def until(place: int) -> Game:
        return replace(game, events=events[:place])

    # Somebody may have joined or left since the round was played. Its hands tell where it stands.
    players = {stored.current_id(hand.player_id) for hand in new.hands}
    earliest = first if new.id or new.insert else last
    place = next((p for p in range(last, earliest - 1, -1) if until(p).seated == players), last)
    earlier = until(place)
    standings, seated = replay(earlier).standings, earlier.seated
    totals = {s.player: s.total or 0 for s in standings if s.player in seated}
    rival = stored.outcome.rounds[number - 1 : number] if not new.insert else ()
    hands = _checked(stored, totals, new.hands, rival[0].hands if rival else ())
    added = Round(hands, new.id or new_event_id())
    later = events[place:] if new.insert else events[place:last]
    return replace(game, events=(*events[:place], added, *later))


def _checked(
    stored: StoredGame,
    totals: dict[str, int],
    written: Sequence[WrittenHand],
    accepted: Sequence[HandScore] = (),
) -> tuple[Hand, ...]:
    """Reads and checks the hands of the players in `totals`, and puts them in that order.

    A token choice in `accepted` is not checked again: a correction may have made it impossible.
    """
    rules = stored.game.rules
    choices = {(score.hand.player, score.hand.return_token) for score in accepted}
    with rules_of_the_game(stored.row.group_id):
        hands = [replace(h.read(rules), player=stored.current_id(h.player_id)) for h in written]
        check_round(hands, totals, rules)
        for hand in hands:
            if (hand.player, hand.return_token) not in choices:
                check_token_choice(score_hand(hand, totals[hand.player], rules))
    by_player = {hand.player: hand for hand in hands}
    return tuple(by_player[player] for player in totals)
