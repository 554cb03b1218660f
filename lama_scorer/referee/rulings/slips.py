"""Rulings on slips and doubts. A slip is put right if nobody has acted since, and else stands."""

from lama_scorer.i18n import N_
from lama_scorer.referee.examples import going_out, hand, near_the_finish, picture, play
from lama_scorer.referee.ruling import Basis, Remedy, Ruling, with_discard_pile
from lama_scorer.scoring import DICE, PARTY

SLIPS = (
    Ruling(
        "out-of-turn",
        question=N_("Someone played out of turn. What now?"),
        verdict=N_("A card played out of turn goes back, unless somebody has acted since."),
        why=N_(
            "The right player then goes on. Otherwise it stands, and a slip never costs a penalty."
        ),
        examples=(
            picture(
                "3 > 4", N_("If this 4 came too early and nobody has acted since, it goes back.")
            ),
        ),
        basis=(Basis.SUGGESTION,),
    ),
    Ruling(
        "wrong-card",
        question=N_("Someone played a card that did not fit. What now?"),
        verdict=N_("A card that did not fit goes back, unless the next player has acted."),
        why=N_(
            "Its player then takes the turn afresh. Otherwise it stands, and a slip never "
            "costs a penalty."
        ),
        examples=(play("3", "5"),),
        basis=(Basis.SUGGESTION,),
        belongs_to=with_discard_pile,
    ),
    Ruling(
        "take-back",
        question=N_("May I take back my move?"),
        verdict=N_("A played card or a quit can be taken back until the next player acts."),
        why=N_("After that, the move stands. A drawn card that you have seen is always kept."),
        examples=(picture("2 > 3", N_("This 3 can be taken back as long as nobody has acted.")),),
        basis=(Basis.SUGGESTION,),
    ),
    Ruling(
        "misdeal",
        question=N_("Someone was dealt too many or too few cards. What now?"),
        verdict=N_("A misdeal is put right before that player’s first turn. Later, you play on."),
        why=N_(
            "With too few, draw up to six. With too many, a neighbour pulls the extra ones "
            "without looking and shuffles them into the draw pile."
        ),
        examples=(
            picture("? ? ? ? ? ? ?", N_("From seven dealt cards, a neighbour pulls one, unseen.")),
        ),
        basis=(Basis.SUGGESTION,),
    ),
    Ruling(
        "miscounted",
        question=N_("We counted a round wrongly. What now?"),
        verdict=N_("A round that was counted wrongly is corrected, however long ago it was."),
        why=N_(
            "Tokens returned since then follow from the right totals. Tap the round on the "
            "score sheet, and the app works out the rest."
        ),
        examples=(hand("5 5"),),
        basis=(Basis.SUGGESTION,),
        remedy=Remedy.CORRECT,
    ),
    Ruling(
        "played-past-finish",
        question=N_("We played on after the game was over. Does it count?"),
        verdict=N_("Rounds played after someone reached %(finish)s do not count."),
        why=N_(
            "The game ended with that round, and the lowest total at that point wins. Once"
            " the totals are right, the app sets the later rounds aside."
        ),
        examples=(near_the_finish("2 6", short_by=0),),
        basis=(Basis.DERIVED,),
        remedy=Remedy.CORRECT,
    ),
    Ruling(
        "late-or-leaving",
        question=N_("Can someone join late or leave early?"),
        verdict=N_(
            "A latecomer joins between rounds, on the table’s average. Whoever leaves cannot win."
        ),
        why=N_("The average is rounded up. When somebody leaves, the others play on."),
        examples=(picture("? ? ? ? ? ?", N_("A latecomer is dealt in from the next round.")),),
        basis=(Basis.SUGGESTION,),
        remedy=Remedy.SEATS,
    ),
    Ruling(
        "look-at-discards",
        question=N_("May I look through the discard pile?"),
        verdict=N_("We suggest that only the top card of the discard pile is looked at."),
        why=N_("The rules do not say, so agree on it before you begin."),
        examples=(picture("? ? 4", N_("What lies under the top card is for your memory.")),),
        basis=(Basis.SUGGESTION,),
        belongs_to=with_discard_pile,
    ),
    Ruling(
        "hand-secret",
        question=N_("Do I have to show my cards?"),
        verdict=N_(
            "In the card game, hands stay hidden until the round ends, also after quitting."
        ),
        why=N_(
            "You may always look at your own. We suggest that everyone may know how many "
            "cards you hold."
        ),
        examples=(
            picture("? ? ?", N_("The others may know how many cards you hold, but not which.")),
        ),
        basis=(Basis.DERIVED, Basis.SUGGESTION),
        notes={DICE: N_("In Dice, a player’s cards lie face up until they quit.")},
    ),
    Ruling(
        "dealer",
        question=N_("Who deals?"),
        verdict=N_("Anybody may shuffle and deal."),
        why=N_("The rules name no dealer, and dealing does not change who starts."),
        examples=(picture("? ? ? ? ? ?", N_("Everyone gets six cards, whoever deals them.")),),
        basis=(Basis.DERIVED,),
    ),
    Ruling(
        "last-card",
        question=N_("Do I have to call out my last card?"),
        verdict=N_("You need not call out your last card, and any card that fits can be the last."),
        why=N_("That includes a llama. The round ends as soon as you have played it."),
        examples=(going_out("lama", total=12),),
        basis=(Basis.DERIVED,),
    ),
    Ruling(
        "hand-limit",
        question=N_("Is there a limit to the cards in my hand?"),
        verdict=N_("You may hold any number of cards."),
        why=N_("Six is only what you start with. However many you hold, each value counts once."),
        examples=(hand("1 1 2 2 2 4 4 5"),),
        basis=(Basis.DERIVED,),
    ),
    Ruling(
        "first-card",
        question=N_("What if the first card turned up is a llama?"),
        verdict=N_("The card turned up at the start counts like any played card, a llama too."),
        why=N_("The first player goes on from it as usual, whichever card it is."),
        examples=(play("lama", "1"),),
        basis=(Basis.DERIVED,),
        belongs_to=with_discard_pile,
    ),
    Ruling(
        "no-pickup",
        question=N_("May I draw from the discard pile?"),
        verdict=N_("Cards are drawn from the draw pile only, never from the discard pile."),
        why=N_("What has been played stays there until the round ends."),
        examples=(picture("5", N_("A 5 that has been played cannot be picked up."), legal=False),),
        basis=(Basis.DERIVED,),
        belongs_to=with_discard_pile,
    ),
    Ruling(
        "colours",
        question=N_("Do the colours matter?"),
        verdict=N_("Only a card’s value matters, not its colour."),
        why=N_("There are no suits to follow, and colours cost nothing."),
        examples=(play("2", "3"),),
        basis=(Basis.DERIVED,),
        notes={PARTY: N_("In Party, the pink llama is a card of its own.")},
    ),
    Ruling(
        "no-trading",
        question=N_("May I trade cards or tokens with another player?"),
        verdict=N_("Cards and tokens are never given to or swapped with another player."),
        why=N_("Your cards are yours until you play them, and tokens go to and from the bank."),
        examples=(picture("lama > ?", N_("You cannot pass your llama on."), legal=False),),
        basis=(Basis.DERIVED,),
    ),
)
