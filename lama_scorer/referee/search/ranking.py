"""Which rulings answer a question, best first."""

from collections.abc import Sequence

from lama_scorer.referee.ruling import Ruling
from lama_scorer.referee.rulings import RULINGS
from lama_scorer.scoring import Edition

from .cues import cues
from .reading import Reading, Term, read_question

MAX_QUESTION_LENGTH = 500
MOST_RESULTS = 5
# Cues of one ruling overlap, so each further one adds less.
_FURTHER_CUE = 0.25
# Single concepts break ties, and rank a question that no cue foresaw.
_LEANING = 2
_OTHER_EDITION = 0.6
_SHARE_OF_BEST = 0.25
# The score at which common words, such as “who starts”, are taken to be about the game.
_CONVINCING = 2.5


def find_rulings(question: str, language: str, edition: Edition | None = None) -> list[Ruling]:
    """Empty if the question is about something else. The rulings of `edition` come first."""
    reading = read_question(question[:MAX_QUESTION_LENGTH], language)
    terms = [*reading.terms, Term({f"at_{edition.id}"})] if edition else reading.terms
    scores = {ruling: _score(ruling, terms) for ruling in RULINGS.values()}
    if not _is_about_the_game(reading, max(scores.values())) or _rests_on_a_guess(reading):
        return []
    for ruling in scores:
        if edition and edition not in ruling.editions:
            scores[ruling] *= _OTHER_EDITION
    least = max(scores.values()) * _SHARE_OF_BEST
    ranked = sorted(scores, key=lambda ruling: -scores[ruling])[:MOST_RESULTS]
    return [ruling for ruling in ranked if scores[ruling] >= least]


def _score(ruling: Ruling, terms: Sequence[Term]) -> float:
    weights = sorted(cue.weight for cue in cues().by_ruling[ruling.id] if cue.fits(terms))
    fitting = sum(weight * _FURTHER_CUE**place for place, weight in enumerate(reversed(weights)))
    concepts = sorted(Term().union(*terms))
    leaning = sum(cues().leanings.get(concept, {}).get(ruling.id, 0) for concept in concepts)
    return fitting + _LEANING * leaning


def _own_words(terms: Sequence[Term]) -> int:
    return sum(bool(term & cues().groups["game_word"]) for term in terms)


def _rests_on_a_guess(reading: Reading) -> bool:
    """Beside an unknown word, a near miss is more likely another one: “bread” is not “break”."""
    sure = reading.sure_terms
    if not reading.unknown or sure == reading.terms or _own_words(sure):
        return False
    return all(_score(ruling, sure) < _CONVINCING for ruling in RULINGS.values())


def _is_about_the_game(reading: Reading, best: float) -> bool:
    """Unknown words must be outweighed: “who starts?” is, “who starts for Arsenal?” is not."""
    own_words = _own_words(reading.terms)
    elsewhere = sum("elsewhere" in term for term in reading.terms)
    if best < 1 or (elsewhere and elsewhere >= own_words):
        return False
    if not reading.unknown:
        return bool(own_words) or best >= _CONVINCING
    if own_words:
        return best + 2 * own_words > 2 + 2 * reading.unknown
    return best >= 5 + 3 * reading.unknown and len(reading.terms) > reading.unknown
