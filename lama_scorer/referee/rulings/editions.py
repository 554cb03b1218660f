"""Rulings on what the Party and Dice editions change."""

from lama_scorer.i18n import N_
from lama_scorer.referee.examples import going_out, hand, picture, play
from lama_scorer.referee.ruling import Basis, Checker, Ruling, Variant
from lama_scorer.scoring import DICE, PARTY, Edition


def _is_party(edition: Edition) -> bool:
    return edition is PARTY


def _is_dice(edition: Edition) -> bool:
    return edition is DICE


PARTY_RULINGS = (
    Ruling(
        "party-plus",
        question=N_("What does a plus card do?"),
        verdict=N_("In Party, playing a plus card gives you another turn at once."),
        why=N_(
            "One card of each number bears a plus. In your hand it is just its number, and "
            "counts once with its plain twins."
        ),
        examples=(
            picture(
                "3 > 4+ > 5", N_("After the plus 4, the same player may play a 5."), legal=True
            ),
            hand("4+ 4"),
        ),
        basis=(Basis.SECONDARY,),
        belongs_to=_is_party,
    ),
    Ruling(
        "party-pink",
        question=N_("How does the pink llama work?"),
        verdict=N_(
            "In Party, the pink llama goes on any card, and a llama or a 1 follows it. It "
            "costs %(pink)s."
        ),
        why=N_(
            "Plain llamas beside it add nothing, so the worst hand is %(worst)s. That rests "
            "on a single source, so a house rule lets them count %(both)s together."
        ),
        examples=(play("3", "pink"), play("pink", "1"), hand("2 lama lama pink")),
        checker=Checker.HAND,
        house_rule=Variant(
            "pink_adds_to_lamas",
            verdict=N_(
                "In Party, the pink llama goes on any card, and a llama or a 1 follows it. It "
                "costs %(pink)s, or %(both)s with plain llamas."
            ),
            why=N_(
                "Your table counts plain llamas on top of the pink one, so the worst hand is "
                "%(worst)s. The rest comes from secondary sources."
            ),
        ),
        basis=(Basis.SECONDARY,),
        belongs_to=_is_party,
    ),
    Ruling(
        "party-tokens",
        question=N_("What is a pink token worth?"),
        verdict=N_(
            "In Party, a pink token is worth 20. Whoever goes out on 20 or more may return one."
        ),
        why=N_("Tokens can be swapped at any time, so two black ones are as good as a pink one."),
        examples=(going_out("3", total=31), going_out("3", total=19)),
        checker=Checker.HAND,
        basis=(Basis.SECONDARY,),
        belongs_to=_is_party,
    ),
)

DICE_RULINGS = (
    Ruling(
        "dice-turn",
        question=N_("How does a turn go in Dice?"),
        verdict=N_(
            "In Dice, you roll three dice once, or quit. You may shed one card for each "
            "die that matches."
        ),
        why=N_(
            "Of the 43 cards (six of each number, seven llamas), six lie face up before "
            "each player, and a row of 1 to 6 and a llama in the middle. Whoever quits "
            "turns their cards face down. Two reviews allow shedding fewer cards than "
            "match."
        ),
        examples=(
            picture(
                "2 5",
                N_("With this roll, a hand of two 2s and a 5 may shed one 2 and the 5."),
                dice="2 5 6",
            ),
        ),
        basis=(Basis.SECONDARY,),
        belongs_to=_is_dice,
    ),
    Ruling(
        "dice-miss",
        question=N_("What if no die matches my cards?"),
        verdict=N_(
            "In Dice, if no die matches your cards, take a matching card from the middle, "
            "or else the whole row. The last player still in always takes the row."
        ),
        why=N_("An empty row ends the round, as do going out and everyone quitting."),
        examples=(
            picture(
                "1",
                N_("If you hold none of these, you may take the 1 from the middle."),
                dice="1 4 6",
            ),
        ),
        basis=(Basis.SECONDARY,),
        belongs_to=_is_dice,
    ),
    Ruling(
        "dice-triple",
        question=N_("What if I roll three llamas?"),
        verdict=N_(
            "In Dice, whoever rolls three llamas returns one token at once, and sheds no card."
        ),
        why=N_(
            "It can happen to several players, several times in a round, and it comes before "
            "that round’s cards are counted."
        ),
        examples=(hand("5 5", total=12, triples=2),),
        checker=Checker.HAND,
        basis=(Basis.SECONDARY,),
        belongs_to=_is_dice,
    ),
)
