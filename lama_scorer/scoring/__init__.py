"""The rules of L.A.M.A. Pure, typed, and free of anything but the standard library.

Start at `game`, which holds what was entered, and `replay`, which works out totals, places and
winners from it. `editions` has the cards, tokens and house rules.
"""

from .cards import NUMBERS, RING, Card, card_name
from .checks import (
    MAX_TRIPLES,
    check_copies,
    check_game,
    check_hand,
    check_round,
    check_starting_points,
    check_token_choice,
)
from .editions import (
    CLASSIC,
    DICE,
    EDITIONS,
    HOUSE_RULES,
    MAX_FINISH,
    MIN_FINISH,
    MIN_PLAYERS,
    MOST_PLAYERS,
    PARTY,
    USUAL_FINISH,
    Edition,
    HouseRule,
    Rules,
    edition_by_id,
)
from .errors import ScoringError
from .explain import explain_cards, explain_hand, explain_outcome
from .game import Ending, Event, Game, Join, Leave, Result, Round, Seat
from .hands import Hand, HandScore, counting_cards, hand_points, score_hand, worst_hand
from .plays import may_play, playable_on
from .replay import Outcome, Presence, RoundScore, Standing, Status, ranks, replay
from .tables import lookup_tables
from .tokens import Token, token_pile, token_returned

__all__ = [
    "CLASSIC",
    "DICE",
    "EDITIONS",
    "HOUSE_RULES",
    "MAX_FINISH",
    "MAX_TRIPLES",
    "MIN_FINISH",
    "MIN_PLAYERS",
    "MOST_PLAYERS",
    "NUMBERS",
    "PARTY",
    "RING",
    "USUAL_FINISH",
    "Card",
    "Edition",
    "Ending",
    "Event",
    "Game",
    "Hand",
    "HandScore",
    "HouseRule",
    "Join",
    "Leave",
    "Outcome",
    "Presence",
    "Result",
    "Round",
    "RoundScore",
    "Rules",
    "ScoringError",
    "Seat",
    "Standing",
    "Status",
    "Token",
    "card_name",
    "check_copies",
    "check_game",
    "check_hand",
    "check_round",
    "check_starting_points",
    "check_token_choice",
    "counting_cards",
    "edition_by_id",
    "explain_cards",
    "explain_hand",
    "explain_outcome",
    "hand_points",
    "lookup_tables",
    "may_play",
    "playable_on",
    "ranks",
    "replay",
    "score_hand",
    "token_pile",
    "token_returned",
    "worst_hand",
]
