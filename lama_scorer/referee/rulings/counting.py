"""Rulings on points and tokens, and on how rounds and games end."""

from lama_scorer.i18n import N_
from lama_scorer.referee.examples import (
    going_out,
    hand,
    near_the_finish,
    paid_in_tokens,
    picture,
    places,
)
from lama_scorer.referee.ruling import Basis, Checker, Ruling, Variant
from lama_scorer.scoring import DICE, PARTY

POINTS = (
    Ruling(
        "count-once",
        question=N_("Do equal cards count more than once?"),
        verdict=N_("Each value counts once, however many of it you hold."),
        why=N_(
            "Add up the different values that you are left with. The worst possible hand "
            "costs %(worst)s."
        ),
        examples=(hand("4 4 4"), hand("3 3 6 lama lama")),
        checker=Checker.HAND,
    ),
    Ruling(
        "lama-points",
        question=N_("What does a llama cost?"),
        verdict=N_("All your plain llamas together cost %(llama)s points."),
        why=N_("Like every other value, the llama counts only once."),
        examples=(hand("lama lama lama"), hand("1 1 lama")),
        checker=Checker.HAND,
        notes={PARTY: N_("In Party, the pink llama costs more and has a ruling of its own.")},
    ),
)

TOKENS = (
    Ruling(
        "going-out",
        question=N_("What do I get for shedding all my cards?"),
        verdict=N_("Whoever sheds all their cards may return one token, white or black."),
        why=N_("A black token takes 10 points off your total, and a white one takes off 1."),
        examples=(going_out("5", total=11), going_out("5", total=9)),
        checker=Checker.HAND,
        notes={PARTY: N_("In Party you may also return a pink token, worth 20.")},
    ),
    Ruling(
        "swap-tokens",
        question=N_("May I swap white tokens for a black one?"),
        verdict=N_("Ten white tokens may be swapped for a black one at any time."),
        why=N_(
            "That includes just before you return one, so going out takes off 10 from a total "
            "of 10 up, and 1 from a smaller total."
        ),
        examples=(going_out("2", total=10),),
        basis=(Basis.RULEBOOK, Basis.DERIVED),
        checker=Checker.HAND,
        notes={PARTY: N_("In Party you may also return a pink token, worth 20.")},
    ),
    Ruling(
        "no-tokens",
        question=N_("I went out, but have no tokens. What now?"),
        verdict=N_("Going out on 0 points earns nothing, then or later."),
        why=N_("You can only return a token that you hold, so a total never goes below 0."),
        examples=(going_out("6", total=0),),
        checker=Checker.HAND,
    ),
    Ruling(
        "tokens-run-out",
        question=N_("What if the bank runs out of tokens?"),
        verdict=N_("Points count even when the tokens run out."),
        why=N_("Tokens only keep the score. Swap whites for blacks to refill the bank."),
        examples=(paid_in_tokens("2 4 6"),),
        basis=(Basis.SUGGESTION,),
    ),
)

ENDING = (
    Ruling(
        "round-end",
        question=N_("When does a round end?"),
        verdict=N_("A round ends as soon as someone sheds their last card, or everyone has quit."),
        why=N_("Nobody gets a last turn, so at most one player goes out in a round."),
        examples=(
            picture("5 > 6", N_("If that 6 is someone’s last card, everyone else counts at once.")),
        ),
        basis=(Basis.RULEBOOK, Basis.DERIVED),
        notes={DICE: N_("In Dice, the round also ends when the middle row is empty.")},
    ),
    Ruling(
        "game-end",
        question=N_("When does the game end?"),
        verdict=N_(
            "The game ends after the round in which someone reaches %(finish)s points or more."
        ),
        why=N_(
            "Exactly %(finish)s is enough. Everyone counts that round, and the lowest total wins."
        ),
        examples=(near_the_finish("1 4", short_by=0), near_the_finish("1 3", short_by=1)),
        house_rule=Variant(
            "finish_at",
            verdict=N_(
                "The game ends after the round in which someone reaches %(finish)s points or more."
            ),
            why=N_(
                "Your table plays to %(finish)s, where the rulebook says %(usual_finish)s. "
                "Reaching it exactly is enough, and the lowest total wins."
            ),
        ),
    ),
    Ruling(
        "tie",
        question=N_("Who wins a tie?"),
        verdict=N_("Everyone with the lowest total shares the win."),
        why=N_(
            "There is no tie-break: points decide, not the number of tokens. After two "
            "winners comes third place."
        ),
        examples=(places("lama", "4 6", "5 lama"),),
    ),
)
