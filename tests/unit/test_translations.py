import re

import pytest

from lama_scorer.i18n import LANGUAGES, best_language, speaking
from lama_scorer.scorebook.text import alphabetical, name_key
from scripts.update_translations import source_messages, translations_of

OTHER_LANGUAGES = sorted(LANGUAGES.keys() - {"en"})


@pytest.fixture(scope="module")
def messages():
    return {message for area in source_messages().values() for message in area}


def forms(message):
    return (message,) if isinstance(message, str) else message


def placeholders(text):
    return set(re.findall(r"%\(\w+\)s|%", text.replace("%%", "")))


@pytest.mark.parametrize("code", OTHER_LANGUAGES)
def test_no_message_lacks_a_translation_and_none_is_left_over(code, messages):
    translated = {message for message, text in translations_of(code).items() if all(forms(text))}
    assert translated == messages


@pytest.mark.parametrize("code", OTHER_LANGUAGES)
def test_translations_keep_their_placeholders(code):
    for message, translation in translations_of(code).items():
        allowed = placeholders("".join(forms(message)))
        assert placeholders(forms(translation)[-1]) == placeholders(forms(message)[-1]), message
        assert placeholders(forms(translation)[0]) <= allowed, message


@pytest.mark.parametrize(
    ("tags", "code"),
    [(["no", "en"], "nb"), (["nn-NO"], "nb"), (["de-AT", "en"], "de"), (["fr"], "en"), ([], "en")],
)
def test_the_primary_subtag_chooses_the_language(tags, code):
    assert best_language(tags) == code


@pytest.mark.parametrize(
    ("code", "ordered"),
    [("nb", ["anne", "Zoe", "Øyvind", "Åse"]), ("de", ["anne", "Åse", "Øyvind", "Zoe"])],
)
def test_names_sort_in_the_readers_alphabet(code, ordered):
    with speaking(code):
        assert sorted(set(ordered), key=alphabetical) == ordered


def test_names_match_whatever_their_case_spacing_or_unicode_form():
    assert name_key(" A\u030aSE\u00a0 Marie\u200b") == name_key("åse marie")
