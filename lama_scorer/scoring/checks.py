"""Whether what was entered can have happened at a table."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from . import errors
from .cards import Card
from .editions import MAX_FINISH, MIN_PLAYERS, MOST_PLAYERS, Edition, Rules
from .game import Game, Join, Leave, Result, Round
from .hands import Hand, HandScore, worst_hand

MAX_TRIPLES = 20


def check_game(game: Game) -> None:
    """Raise a ScoringError at the first impossible thing; its `round_number` says where."""
    seated: list[str] = []
    for seat in game.seats:
        _sit_down(seated, seat.player, seat.starting_points)
    if game.result is not None:
        _check_result(game, game.result)
        return
    _check_table_size(seated, game.rules.edition.max_players)
    number = 0
    for event in game.events:
        if isinstance(event, Round):
            number += 1
            try:
                check_round(event.hands, seated, game.rules)
            except errors.ScoringError as error:
                error.round_number = number
                raise
        else:
            _change_seats(seated, event)
            _check_table_size(seated, game.rules.edition.max_players)


def check_round(hands: Sequence[Hand], seated: Collection[str], rules: Rules) -> None:
    entered: set[str] = set()
    for hand in hands:
        if hand.player not in seated:
            raise errors.NotSeated(player=hand.player)
        if hand.player in entered:
            raise errors.RepeatedHand(player=hand.player)
        entered.add(hand.player)
        check_hand(hand, rules)
    for player in seated:
        if player not in entered:
            raise errors.MissingHand(player=player)
    if sum(hand.went_out for hand in hands) > 1:
        raise errors.SeveralOut()
    check_copies((card for hand in hands for card in hand.cards or ()), rules.edition)


def check_hand(hand: Hand, rules: Rules) -> None:
    if (hand.cards is None) == (hand.points is None):
        raise errors.CardsOrPoints(player=hand.player)
    # 1 to 6 add up to every number below the next card's worth, so no sum is skipped.
    if hand.points is not None and not 0 <= hand.points <= (worst := worst_hand(rules)):
        raise errors.ImpossiblePoints(player=hand.player, points=hand.points, worst=worst)
    if hand.return_token and not hand.went_out:
        raise errors.TokenWithoutGoingOut(player=hand.player)
    if hand.return_token and all(t.value != hand.return_token for t in rules.edition.tokens):
        raise errors.TokenNotHeld(player=hand.player, token=hand.return_token)
    if not 0 <= hand.triples <= (MAX_TRIPLES if rules.edition.has_triples else 0):
        raise errors.InvalidTriples(player=hand.player)


def check_copies(cards: Iterable[Card], edition: Edition) -> None:
    for card, count in Counter(cards).items():
        if card not in edition.points:
            raise errors.UnknownCard(card=card)
        if count > edition.copies(card):
            raise errors.TooManyCopies(card=card, count=count, limit=edition.copies(card))


def check_token_choice(score: HandScore) -> None:
    """For a hand being entered. Replaying is lenient, as a correction may take the token away."""
    if score.hand.return_token not in (None, score.out_token):
        raise errors.TokenNotHeld(player=score.hand.player, token=score.hand.return_token)


def check_starting_points(points: int, rules: Rules) -> None:
    """For points being entered. A house rule corrected later may put the finish below them."""
    if points < 0 or rules.ends_game(points):
        raise errors.InvalidStartingPoints(high=rules.finish_at - 1)


def _sit_down(seated: list[str], player: str, starting_points: int) -> None:
    if player in seated:
        raise errors.AlreadySeated(player=player)
    check_starting_points(starting_points, Rules(finish_at=MAX_FINISH))
    seated.append(player)


def _change_seats(seated: list[str], event: Join | Leave) -> None:
    if isinstance(event, Join):
        _sit_down(seated, event.player, event.starting_points)
    elif event.player in seated:
        seated.remove(event.player)
    else:
        raise errors.NotSeated(player=event.player)


def _check_table_size(seated: Collection[str], most: int) -> None:
    if not MIN_PLAYERS <= len(seated) <= most:
        raise errors.PlayerCount(low=MIN_PLAYERS, high=most)


def _check_result(game: Game, result: Result) -> None:
    players = set(game.players)
    # Logs hold classic games that were stretched to more players than the box allows.
    _check_table_size(players, MOST_PLAYERS)
    is_decided = set(result.totals) == players or bool(result.winners)
    names_a_stranger = not players >= {*result.totals, *result.winners}
    is_negative = any(total < 0 for total in result.totals.values())
    if game.events or names_a_stranger or is_negative or not is_decided:
        raise errors.InvalidResult()
