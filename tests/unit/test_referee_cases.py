from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lama_scorer.i18n import LANGUAGES, speaking
from lama_scorer.referee.advice import GameContext, consult
from lama_scorer.referee.cases import FinishCase, FollowCase, HandCase, OutCase, PlayCase
from lama_scorer.scoring import DICE, PARTY, RING, Card, Rules

USUAL = Rules()


def read_case(question, language="en", game=None):
    return consult(question, language, game).case


class Speech:
    """How one language writes cards out, independently of the reader's word lists."""

    def __init__(self, counts, singular, plural, joiner, hands, totals, plays):
        self.counts = dict(enumerate(counts.split(), start=2))
        self.singular = dict(zip(RING, singular.split(","), strict=True))
        self.plural = dict(zip(RING, plural.split(), strict=True))
        self.joiner, self.hands, self.totals, self.plays = joiner, hands, totals, plays

    def one(self, card):
        return st.sampled_from([self.singular[card], card.value])

    def group(self, card, count):
        if count == 1:
            return st.just(self.singular[card])
        counted = [f"{number} {self.plural[card]}" for number in (count, self.counts[count])]
        return st.sampled_from([*counted, ", ".join([self.singular[card]] * count)])

    def hand(self, draw, cards):
        if len(cards) > 2 and draw(st.booleans()):
            return draw(st.sampled_from([" ", ", "])).join(cards)
        *first, last = (draw(self.group(*counted)) for counted in Counter(cards).items())
        return f"{', '.join(first)} {self.joiner} {last}" if first else last


SPEECH = {
    "en": Speech(
        "two three four five six",
        "a one,a 2,a three,a 4,a five,a six,a llama",
        "ones 2s threes 4's fives sixes llamas",
        "and",
        ["I have {} left", "{}, how many points?", "what do {} cost"],
        ["I'm on {total} and got stuck with {}", "she has {total} points and {} left"],
        [
            "can I put {card} on {top}?",
            "on {top}, may I play {card}",
            "the top card is {top}, can I play {card}",
            "is {card} allowed after {top}",
        ],
    ),
    "nb": Speech(
        "to tre fire fem seks",
        "en ener,en toer,en 3er,en firer,en 5-er,en sekser,en lama",
        "enere toere 3ere firere femmere 6-ere lamaer",
        "og",
        ["jeg har {} igjen", "{}, hvor mange poeng?", "hva koster {}"],
        ["jeg står på {total} og sitter igjen med {}", "hun har {total} poeng og {} på hånda"],
        [
            "kan jeg legge {card} på {top}?",
            "det ligger {top}, kan jeg legge {card}",
            "er det lov med {card} etter {top}",
        ],
    ),
    "de": Speech(
        "zwei drei vier fünf sechs",
        "eine Eins,eine 2,eine Drei,ein Vierer,eine 5,eine Sechs,ein Lama",
        "Einsen Zweien 3en Vieren Fünfen Sechsen Lamas",
        "und",
        ["ich habe noch {} übrig", "{}, wie viele Punkte?", "was kosten {}"],
        ["ich stehe bei {total} und habe {} übrig", "sie hat {total} Punkte und {} auf der Hand"],
        [
            "darf ich {card} auf {top} legen?",
            "auf {top}, darf ich {card} legen",
            "oben liegt {top}, kann ich {card} spielen",
        ],
    ),
}
languages, cards = st.sampled_from(list(SPEECH)), st.sampled_from(RING)


@given(
    languages, st.lists(cards, min_size=1, max_size=6), st.none() | st.integers(10, 39), st.data()
)
def test_a_hand_written_out_is_read_back(language, in_hand, total, data):
    speech = SPEECH[language]
    sentence = data.draw(st.sampled_from(speech.totals if total else speech.hands))
    case = read_case(sentence.format(speech.hand(data.draw, in_hand), total=total), language)
    assert (sorted(case.cards), case.before) == (sorted(in_hand), total)


@given(languages, cards, cards, st.data())
def test_a_play_written_out_is_read_back(language, top, card, data):
    speech = SPEECH[language]
    written = {"top": data.draw(speech.one(top)), "card": data.draw(speech.one(card))}
    question = data.draw(st.sampled_from(speech.plays)).format(**written)
    assert read_case(question, language) == PlayCase(USUAL, top, card)


def hand(written, before=None, rules=USUAL):
    return HandCase(rules, tuple(map(Card, written.split())), before)


@pytest.mark.parametrize(
    ("question", "case"),
    [
        pytest.param("do two fives count 5 or 10", hand("5 5"), id="the two sums in dispute"),
        pytest.param("3 3 6 points?", hand("3 3 6"), id="a last card before points"),
        pytest.param("4+4+6", hand("4 4 6"), id="what the app writes"),
        pytest.param("226L", hand("2 2 6 lama"), id="cards run together"),
        pytest.param("a 4 and a 5 but no llama", hand("4 5"), id="no llama"),
        pytest.param("game 2, left with a 1 and a 6", hand("1 6"), id="the number of a game"),
        pytest.param("two blacks and a white, and I went out", OutCase(USUAL, 21), id="tokens"),
        pytest.param("in Dice I have 2 4 4 left", hand("2 4 4", rules=Rules(DICE)), id="Dice"),
        pytest.param("I played a 3, can he play a 2", PlayCase(USUAL, "3", "2"), id="my card"),
        pytest.param("kann man von 6 auf 1", PlayCase(USUAL, "6", "1"), id="from and to"),
        pytest.param("a lamma and 2 threes", hand("lama 3 3"), id="a typing error"),
        pytest.param("2x5 and a pair of ones", hand("5 5 1 1"), id="other counts"),
        pytest.param("dad went out and I have 6 6 1", hand("6 6 1"), id="somebody else out"),
        pytest.param("a pink llama and a 3", hand("pink 3", rules=Rules(PARTY)), id="Party"),
        pytest.param("dad played a 5, can I play a 4", PlayCase(USUAL, "5", "4"), id="two plays"),
        pytest.param("can't a 2 go on a 1", PlayCase(USUAL, "1", "2"), id="negated"),
        pytest.param("was kommt nach dem Lama", FollowCase(USUAL, "lama"), id="what follows"),
        pytest.param("gikk ut med trettien poeng", OutCase(USUAL, 31), id="a compound number"),
        pytest.param(
            "we play to 50, is it over at 44", FinishCase(Rules(finish_at=50), 44), id="own finish"
        ),
    ],
)
def test_a_case_is_read_with(question, case):
    assert read_case(question, "en") == case


@pytest.mark.parametrize(
    "question",
    [
        pytest.param("I drew a 4, can I put it on the 3", id="another rule decides"),
        pytest.param("can I play two 5s on a 4", id="several cards played"),
        pytest.param("I have a 3 and dad has a 5, how many points", id="two hands"),
        pytest.param("dad went out and I have 13 points", id="another's total"),
        pytest.param("we are 5 players and have 6 cards", id="numbers that are no cards"),
        pytest.param("what can a 3 be played on", id="a card that is yet to be played"),
        pytest.param("there is a 3 in my hand, what can I play it on", id="a card in the hand"),
        pytest.param("I have everything except the llama, how many points", id="what is not held"),
        pytest.param("I have 1-6 left, how many points", id="perhaps a range"),
        pytest.param("nobody has 40, is it over", id="a total that nobody has"),
        pytest.param("is it over at more than 40", id="no exact total"),
        pytest.param("nine fives, how many points", id="more than the deck holds"),
        pytest.param("can we play 2 on 2", id="perhaps teams"),
        pytest.param("we have 45 together, is it over", id="no one player's total"),
        pytest.param("grandma is 67, is it over", id="perhaps an age"),
        pytest.param("I got rid of a 4 and a 5, how many points", id="an unknown verb"),
        pytest.param("in Dice I got 3 4 5", id="perhaps a roll"),
    ],
)
def test_there_is_no_case_with(question):
    assert read_case(question, "en") is None


@pytest.mark.parametrize(
    ("question", "understood"),
    [
        ("a 4 and 2 llama, how many points", "4 lama"),
        ("I have a 4, a 6 and a wotsit left", "4 6"),
        ("3 and 5 left, and that silly lamaa thing, lama-ish", "3 5 lama lama"),
        ("a 3 and a 4, I have 7 points", "3 4"),
        ("I have 34 left, how many points", ""),
    ],
)
def test_a_hand_with_two_readings_opens_the_checker_and_is_not_sure(question, understood):
    advice = consult(question, "en")
    assert (advice.case, advice.sure) == (None, False)
    assert list(advice.unsettled.cards) == understood.split()


@pytest.mark.parametrize(
    "question",
    [
        "after going out I have 5 points",
        "I went out, now I have 5",
        "I went out so I'm on 12",
        "I almost went out on 14 points",
        "I neraly went out on 14 points",
        "I have 14 and failed to go out",
        "if I go out, I have 5",
        "if I had gone out I would have had 5 points",
        "hätte ich ausgemacht, hätte ich 15 Punkte",
    ],
)
def test_going_out_with_an_unclear_total_opens_the_checker(question):
    advice = consult(question, "en")
    assert (advice.case, advice.sure, advice.unsettled.went_out) == (None, False, True)


@pytest.mark.parametrize(
    "question",
    [
        "can I play two 4s on a 3",
        "I already quit, can I play my 4 on the 3",
        "I scarpered, can I play my 4 on the 3",
        "it is not my turn, can I play a 4 on a 3",
        "mum is next but can I play a 4 on the 3",
        "I'm not in, 4 on 3?",
        "can I play a 4 on a 3 after dad",
        "can I play dad's 4 on the 3",
        "can I play a 4 on a 3 when the game is over",
        "I drew a 4, can I put it on the 3",
        "jeg har stått over, kan jeg legge 4 på 3",
        "darf ich noch eine 4 auf die 3 legen",
    ],
)
def test_a_play_with_a_catch_is_never_allowed(question):
    advice = consult(question, "en")
    assert (advice.case, advice.sure) == (None, False)
    assert (advice.unsettled.top, advice.unsettled.card) == ("3", "4")


def test_the_checker_opens_with_a_total_or_a_top_card_that_was_understood():
    start = consult("I have 35 points, can I get a 4 without losing", "en").unsettled
    assert (start.cards, start.total) == (["4"], 35)
    assert consult("what do I need on a 2", "en").unsettled.top == "2"


def test_a_german_verdict_keeps_the_capital_of_lama():
    with speaking("de"):
        assert PlayCase(Rules(PARTY), Card.THREE, Card.PINK).verdict == "Pinkes Lama passt auf 3."


@given(st.text("abcdefghijklmnopqrstuvwxyz", min_size=7, max_size=9), st.integers(0, 8))
def test_no_play_is_allowed_beside_a_word_that_is_not_known(letters, place):
    words = ["may", "I", "put", "my", "4", "on", "the", "3"]
    words.insert(place, f"zq{letters}")
    assert read_case(" ".join(words)) is None


def test_the_game_supplies_rules_and_totals():
    party = Rules(PARTY, pink_adds_to_lamas=True)
    game = GameContext(party, {"Kari": 25, "Max": 3, "A": 9})
    assert read_case("what does kari return if she goes out?", "en", game) == OutCase(party, 25)
    assert read_case("Max has pink and a llama left", "en", game) == hand("pink lama", 3, party)
    assert read_case("Kari was on 12 and went out", "en", game) == OutCase(party, 12)
    assert read_case("what does Kari get if Max goes out", "en", game) is None
    assert read_case("what do I return if I go out", "en", game) is None


def test_a_card_or_a_play_that_the_edition_lacks_is_no_case():
    assert read_case("a pink llama and a 3", "en", GameContext(USUAL)) is None
    assert read_case("4 on a 3", "en", GameContext(Rules(DICE))) is None


def test_three_llamas_in_dice_get_both_readings():
    dice = GameContext(Rules(DICE))
    advice = consult("three llamas", "en", dice)
    assert (advice.case, advice.sure, advice.unsettled.cards) == (None, False, ["lama"] * 3)
    assert [ruling.id for ruling in advice.rulings[:2]] == ["dice-triple", "lama-points"]
    assert read_case("three llamas left", "en", dice).points == 10
    assert consult("I rolled three llamas", "en", dice).rulings[0].id == "dice-triple"


WORDS = (
    "0 1 2 5 7 40 5s 10er x a two llama llamas pair on or and , + I have points went out over to"
)


@given(
    st.lists(st.sampled_from(WORDS.split()) | st.text(max_size=5)), st.sampled_from([*LANGUAGES])
)
def test_any_row_of_words_is_read_without_a_fault(words, language):
    case = read_case(" ".join(words), language)
    assert case is None or case.verdict
