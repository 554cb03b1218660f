import pytest
from hypothesis import given
from hypothesis import strategies as st

from lama_scorer.scoring import (
    CLASSIC,
    DICE,
    EDITIONS,
    PARTY,
    Card,
    Hand,
    Rules,
    ScoringError,
    explain_cards,
    explain_hand,
    hand_points,
    lookup_tables,
    score_hand,
    token_pile,
    worst_hand,
)

PINK_ADDS = Rules(PARTY, pink_adds_to_lamas=True)
ALL_RULES = [*map(Rules, EDITIONS.values()), PINK_ADDS]


def cards(written):
    return tuple(map(Card, written.split()))


@st.composite
def dealt(draw):
    rules = draw(st.sampled_from(ALL_RULES))
    return rules, draw(st.lists(st.sampled_from(rules.edition.cards), max_size=12))


@pytest.mark.parametrize(
    ("rules", "before", "in_hand", "choices", "after"),
    [
        (Rules(), 0, "4 4 4", {}, 4),
        (Rules(), 0, "1 1 lama", {}, 11),
        (Rules(), 0, "3 3 6 lama lama", {}, 19),
        (Rules(), 11, "", {}, 1),
        (Rules(), 10, "", {}, 0),
        (Rules(), 9, "", {}, 8),
        (Rules(), 0, "", {}, 0),
        (Rules(), 15, "", {"return_token": 1}, 14),
        (Rules(), 15, "", {"return_token": 0}, 15),
        (Rules(PARTY), 0, "2 lama lama pink", {}, 22),
        (PINK_ADDS, 0, "2 lama lama pink", {}, 32),
        (Rules(PARTY), 31, "", {}, 11),
        (Rules(PARTY), 19, "", {}, 9),
        (Rules(DICE), 12, "5 5", {"triples": 2}, 6),
        (Rules(DICE), 0, "lama", {"triples": 1}, 10),
        (Rules(DICE), 11, "", {"triples": 1}, 0),
    ],
)
def test_worked_examples(rules, before, in_hand, choices, after):
    assert score_hand(Hand("A", cards(in_hand), **choices), before, rules).total == after


def test_worst_hands():
    assert [worst_hand(rules) for rules in ALL_RULES] == [31, 41, 31, 51]


@pytest.mark.parametrize("rules", ALL_RULES)
def test_every_sum_up_to_the_worst_hand_can_be_held(rules):
    assert set(lookup_tables(rules)["points"]) == set(range(worst_hand(rules) + 1))


@given(dealt(), st.randoms())
def test_order_and_duplicates_never_matter(deal, random):
    rules, in_hand = deal
    shuffled = in_hand + in_hand[: random.randint(0, len(in_hand))]
    random.shuffle(shuffled)
    assert hand_points(shuffled, rules) == hand_points(in_hand, rules)


@given(dealt(), st.integers(0, 199), st.integers(0, 5), st.sampled_from([None, 0, 1, 10, 20]))
def test_no_total_is_negative(deal, before, triples, token):
    rules, in_hand = deal
    score = score_hand(Hand("A", tuple(in_hand), None, token, triples), before, rules)
    assert 0 <= score.total == before + score.points - score.returned


@given(st.sampled_from(list(EDITIONS.values())), st.integers(0, 250))
def test_tokens_add_up_to_the_total(edition, total):
    pile = token_pile(total, edition.tokens)
    assert sum(token.value * count for token, count in pile.items()) == total


@pytest.mark.parametrize(
    ("edition", "written", "card"),
    [(CLASSIC, 4, "4"), (CLASSIC, "LLAMA", "lama"), (CLASSIC, "l", "lama"), (PARTY, "4+", "4")],
)
def test_cards_are_read_in_every_accepted_spelling(edition, written, card):
    assert edition.read_card(written) == card


@pytest.mark.parametrize("written", ["4+", "pink", 7, 0, True, 4.0, None, [], "", "lama+"])
def test_anything_else_is_no_classic_card(written):
    with pytest.raises(ScoringError, match="no card"):
        CLASSIC.read_card(written)


@pytest.mark.parametrize(
    ("in_hand", "sentence"),
    [
        ("3 lama 5 3", "3 + 5 + llama = 18; the second 3 is free"),
        ("4 4 4", "4; 3 cards of value 4 count as one"),
        ("lama lama", "llama = 10; 2 llamas count as one"),
        ("2 lama pink", "2 + pink llama = 22; plain llamas are free beside the pink one"),
    ],
)
def test_cards_explain_themselves(in_hand, sentence):
    assert explain_cards(cards(in_hand), Rules(PARTY)) == sentence


def test_a_hand_explains_each_step_to_its_total():
    score = score_hand(Hand("A", cards("5"), triples=1), 12, Rules(DICE))
    assert explain_hand(score) == "three llamas rolled: 10 back; 5; total 12 − 10 + 5 = 7"
