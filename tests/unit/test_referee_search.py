import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lama_scorer.i18n import LANGUAGES, speaking, translate
from lama_scorer.referee.advice import GameContext, consult
from lama_scorer.referee.cases import PlayCase
from lama_scorer.referee.classifier import trained_classifier
from lama_scorer.referee.ruling import answer
from lama_scorer.referee.rulings import RULINGS
from lama_scorer.referee.search import house_rulings_on
from lama_scorer.scoring import DICE, Rules
from lama_scorer.storage.models import HouseRuling
from scripts.referee_measure import trial_of
from scripts.referee_train import digest_of, read_examples


def found(question, language="en", edition=None):
    game = GameContext(Rules(edition)) if edition else None
    return [ruling.id for ruling in consult(question, language, game).rulings]


def test_the_weights_are_trained_on_todays_examples():
    is_current = trained_classifier().digest == digest_of(read_examples())
    assert is_current, "Run python -m scripts.referee_train"


def test_the_examples_teach_every_ruling_and_no_misspelt_label():
    assert trained_classifier().weights.keys() == {*RULINGS, "uncovered", "unrelated", "last-hand"}


def test_the_examples_that_name_a_case_are_mostly_worked_out_and_never_wrongly():
    trials = [trial_of(example) for example in read_examples() if example.case]
    assert [trial.example.question for trial in trials if trial.has_wrong_case()] == []
    assert sum(trial.has_right_case() for trial in trials) >= 0.9 * len(trials)


@pytest.mark.slow
def test_no_other_example_gets_a_wrong_case():
    trials = (trial_of(example) for example in read_examples() if not example.case)
    assert [trial.example.question for trial in trials if trial.has_wrong_case()] == []


@pytest.mark.parametrize(
    ("language", "question", "ruling_id"),
    [
        pytest.param("nb", "lamapoengene", "lama-points", id="a Norwegian compound"),
        pytest.param("de", "Rundenende", "round-end", id="a German compound"),
        pytest.param("en", "reshufle", "draw-pile-empty", id="a single letter for a double"),
        pytest.param("nb", "uavgjrot", "tie", id="swapped letters"),
        pytest.param("de", "Nachzistappl leer", "draw-pile-empty", id="several slips"),
        pytest.param("nb", "naar er spillet slutt", "game-end", id="aa for å"),
        pytest.param("de", "wer faengt an", "first-player", id="ae for ä"),
        pytest.param("en", "Nachziehstapel leer", "draw-pile-empty", id="German asked in English"),
        pytest.param("sv", "deck ran out", "draw-pile-empty", id="a page in another language"),
        pytest.param("de", "Gleichsta", "tie", id="a word still being typed"),
    ],
)
def test_a_question_is_understood_with(language, question, ruling_id):
    assert found(question, language)[0] == ruling_id


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_house_ruling_written_from_a_rulings_page_stands_on_that_page(language):
    with speaking(language):
        decided = [HouseRuling(question=translate(each.question)) for each in RULINGS.values()]
    on_pages = {each.id: house_rulings_on(each, decided) for each in RULINGS.values()}
    assert on_pages == {ruling_id: [own] for ruling_id, own in zip(RULINGS, decided, strict=True)}


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_verdict_or_caption_opens_with_yes_or_no(language):
    with speaking(language):
        answers = [answer(ruling) for ruling in RULINGS.values()]
    texts = [each.verdict for each in answers]
    texts += [example.caption for each in answers for example in each.examples]
    assert [text for text in texts if re.match("Yes|No|Ja|Nei|Allowed|Erlaubt", text)] == []


@pytest.mark.parametrize("question", ["", " ?! ", "best pizza near me", "what do llamas eat", "猫"])
def test_an_unrelated_question_finds_nothing(question):
    assert found(question) == []


@pytest.mark.parametrize("question", ["in Kadabra, can a 4 go on a 3", "lama cadabra: tie?"])
def test_nothing_is_answered_about_kadabra(question):
    advice = consult(question, "en")
    assert (advice.is_about_kadabra, list(advice.rulings), advice.case) == (True, [], None)


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_example_in_the_question_field_is_worked_out(language):
    with speaking(language):
        question = translate("Can a 1 go on a llama?")
    assert found(question, language)[0] == "lama-order"
    assert consult(question, language).case == PlayCase(Rules(), top="lama", card="1")


def test_in_dice_its_own_rulings_stand_in_for_the_card_games():
    assert found("what can I do on my turn")[0] == "turn"
    assert found("what can I do on my turn", edition=DICE)[0] == "dice-turn"
    assert found("everyone else has quit", edition=DICE)[0] == "dice-miss"


def test_a_subject_that_no_ruling_covers_is_not_sure():
    assert not consult("is there a time limit on a turn", "en").sure


@pytest.mark.parametrize(
    ("decided", "alike", "unlike"),
    [
        ("Can we play in teams?", "dürfen wir in Teams spielen", "can we play for money"),
        ("Is there a time limit on a turn?", "time limit", "is there a hand limit"),
        ("What if the draw pile runs out?", "deck is empty, reshuffle?", "we ran out of tokens"),
        ("Does the loser do the dishes?", "who does the dishes", "when do you lose"),
        ("A card fell on the floor", "my card fell down", "a card is missing"),
        ("kan vi spille på lag", "er det lov med lag", "kan vi spille om penger"),
        ("Phones at the table", "can I use my phone", "who starts"),
    ],
)
def test_a_house_ruling_fits_questions_on_the_same_subject(decided, alike, unlike):
    ruling = HouseRuling(question=decided)
    for question, fitting in [(decided, [ruling]), (alike, [ruling]), (unlike, []), ("", [])]:
        assert consult(question, "en", decided=[ruling]).house_rulings == fitting, question


@given(st.text(max_size=60), st.sampled_from(list(LANGUAGES)))
def test_any_text_finds_a_few_different_rulings_or_none(question, language):
    rulings = found(question, language)
    assert len(set(rulings)) == len(rulings) <= 5
