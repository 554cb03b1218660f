"""Rulings on what may be done in a turn."""

from lama_scorer.i18n import N_
from lama_scorer.referee.examples import hand, picture, play
from lama_scorer.referee.ruling import Basis, Checker, Ruling, with_discard_pile
from lama_scorer.scoring import PARTY

CARDS = (
    Ruling(
        "turn",
        question=N_("What can I do on my turn?"),
        verdict=N_("On your turn you do exactly one thing: play a card, draw a card, or quit."),
        why=N_("You cannot skip a turn and stay in: if nothing fits, you draw or quit."),
        examples=(
            picture("3 > 4", N_("A turn can be playing one card.")),
            picture("?", N_("A turn can be drawing one card.")),
            picture("? ? ?", N_("A turn can be quitting, with your cards face down.")),
        ),
        belongs_to=with_discard_pile,
    ),
    Ruling(
        "play-card",
        question=N_("Which card may go on which?"),
        verdict=N_("A card goes on the same value, or on the value just below it."),
        why=N_("You may never go down or skip a value, and colours do not matter."),
        examples=(play("3", "3"), play("3", "4"), play("3", "5")),
        belongs_to=with_discard_pile,
        checker=Checker.PLAY,
        notes={PARTY: N_("In Party, the one pink llama goes on any card.")},
    ),
    Ruling(
        "lama-order",
        question=N_("Where does the llama fit?"),
        verdict=N_("A llama goes on a 6 or a llama. On a llama goes a llama or a 1."),
        why=N_(
            "The cards form a ring, from 1 up to 6, then the llama, then 1 again. The llama "
            "is no joker."
        ),
        examples=(play("6", "lama"), play("lama", "1"), play("6", "1")),
        belongs_to=with_discard_pile,
        checker=Checker.PLAY,
        notes={PARTY: N_("In Party, the one pink llama goes on any card.")},
    ),
    Ruling(
        "one-card",
        question=N_("May I play several cards at once?"),
        verdict=N_("You play only one card a turn."),
        why=N_("That holds for equal cards and for runs too: the rest wait for your later turns."),
        examples=(
            picture(
                "4 > 5 5", N_("Of two 5s that both fit, only one goes in a turn."), legal=False
            ),
        ),
        belongs_to=with_discard_pile,
        notes={PARTY: N_("In Party, a plus card gives you another turn at once.")},
    ),
    Ruling(
        "forced-play",
        question=N_("Do I have to play if I can?"),
        verdict=N_("You may draw or quit even when a card fits."),
        why=N_("You choose freely among the three things that a turn allows."),
        examples=(picture("2 > 3", N_("A 3 fits on a 2, and you may still keep it.")),),
        belongs_to=with_discard_pile,
    ),
)

DRAWING_AND_QUITTING = (
    Ruling(
        "draw-then-play",
        question=N_("May I play the card that I just drew?"),
        verdict=N_("Drawing ends your turn, so the drawn card has to wait."),
        why=N_("You draw one card, and it waits until your next turn even if it fits."),
        examples=(
            picture(
                "3 > 4",
                N_("A 4 that was just drawn has to wait, even with a 3 on top."),
                legal=False,
            ),
        ),
        belongs_to=with_discard_pile,
    ),
    Ruling(
        "quit",
        question=N_("What happens when I quit?"),
        verdict=N_("Whoever quits is out for the rest of the round, and their cards still count."),
        why=N_(
            "Lay them face down. You cannot come back before the next round, and quitting "
            "returns no token."
        ),
        examples=(hand("1 2 2"),),
    ),
    Ruling(
        "last-player",
        question=N_("Everyone else has quit. What may I do?"),
        verdict=N_("The last player still in may play on, card after card, but may not draw."),
        why=N_(
            "The round ends when you cannot or will not go on. If you shed every card, you "
            "return a token as usual."
        ),
        examples=(
            picture(
                "2 > 3 3 4",
                N_("On a 2, the last player still in can play all three in a row."),
                legal=True,
            ),
        ),
        basis=(Basis.RULEBOOK, Basis.DERIVED),
        belongs_to=with_discard_pile,
    ),
    Ruling(
        "draw-pile-empty",
        question=N_("What if the draw pile runs out?"),
        verdict=N_("An empty draw pile is not refilled: the round goes on without drawing."),
        why=N_("The discard pile stays where it is, so from now on you either play or quit."),
        examples=(
            picture(
                "5 > 2", N_("With only a 2 for this 5 and nothing to draw, a player must quit.")
            ),
        ),
        belongs_to=with_discard_pile,
    ),
)
