"""Rulings on what the game is, and how it begins."""

from lama_scorer.i18n import N_
from lama_scorer.referee.examples import picture, places
from lama_scorer.referee.ruling import Basis, Ruling, with_discard_pile
from lama_scorer.scoring import DICE, PARTY

STARTING = (
    Ruling(
        "goal",
        question=N_("What is the aim of the game?"),
        verdict=N_("The lowest total wins."),
        why=N_(
            "Points are bad, and the cards that you are left with give you points, so try to "
            "get rid of them."
        ),
        examples=(places("1 2", "5 lama"),),
    ),
    Ruling(
        "player-count",
        question=N_("How many can play?"),
        verdict=N_(
            "The game is for %(fewest)s to %(most)s players from age 8, and takes about 20 minutes."
        ),
        why=N_(
            "The Party box says the same, but some guides allow %(most_in_party)s and its "
            "deck is large enough, so in Party we seat %(most_in_party)s."
        ),
        examples=(picture("? ? ? ? ? ?", N_("Everyone gets six cards, however many you are.")),),
        basis=(Basis.RULEBOOK, Basis.SECONDARY),
    ),
    Ruling(
        "setup",
        question=N_("How many cards are dealt, and what is in the box?"),
        verdict=N_(
            "Every round, all the cards are shuffled, everyone gets six, and one is turned up."
        ),
        why=N_(
            "The classic deck has 56 cards: eight each of 1 to 6, and eight llamas. With it "
            "come 50 white tokens worth 1 and 20 black ones worth 10."
        ),
        examples=(picture("1 2 3 4 5 6 lama", N_("There are seven kinds of card.")),),
        belongs_to=with_discard_pile,
        notes={
            PARTY: N_(
                "Party has one plus card of each number, a pink llama beside seven plain ones, "
                "and pink tokens."
            )
        },
    ),
    Ruling(
        "first-player",
        question=N_("Who begins the game?"),
        verdict=N_("The youngest begins the game, and play goes clockwise."),
        why=N_(
            "Age decides the first round only; later rounds are started by whoever last "
            "played a card."
        ),
        examples=(picture("2 > 3", N_("If a 2 is turned up, the youngest may open with a 3.")),),
        belongs_to=with_discard_pile,
    ),
    Ruling(
        "next-starter",
        question=N_("Who starts the next round?"),
        verdict=N_("In the card game, whoever last played a card starts the next round."),
        why=N_(
            "If someone went out, that is the one; if everyone quit, it is whoever played the "
            "top card of the discard pile."
        ),
        examples=(
            picture("4 > 5", N_("If everyone quits after this 5, whoever played it starts.")),
        ),
        notes={
            DICE: N_(
                "This is the card game’s rule. We do not know who starts the next round in Dice: "
                "look in your rulebook."
            )
        },
    ),
    Ruling(
        "name",
        question=N_("What does L.A.M.A. stand for?"),
        verdict=N_(
            "L.A.M.A. stands for “Lege Alle Minuspunkte Ab”, German for “get rid of all "
            "minus points”."
        ),
        why=N_("L.L.A.M.A. is the English name of the same game, by Reiner Knizia (Amigo, 2019)."),
        examples=(picture("lama", N_("One L or two, it is the same animal.")),),
        basis=(Basis.SECONDARY,),
    ),
)
