"""Asking, a single ruling, the checkers, and how to play. All work without a key or a script."""

from typing import Any

from flask import Blueprint, render_template, request

from lama_scorer.errors import NotFound
from lama_scorer.i18n import language
from lama_scorer.referee.checkers import MAX_TOTAL
from lama_scorer.referee.ruling import Answer, Checker, answer, facts
from lama_scorer.referee.rulings import RULINGS, TOPICS
from lama_scorer.referee.search import MAX_QUESTION_LENGTH, cards_asked_about, find_rulings
from lama_scorer.scoring import MAX_TRIPLES, RING, Rules
from lama_scorer.server.access import public

from .checker_forms import HandForm, PlayForm, hand_form, play_form
from .visit import Visit, current_visit

blueprint = Blueprint("rules_pages", __name__)
_BOUNDS = {"question": MAX_QUESTION_LENGTH, "total": MAX_TOTAL, "triples": MAX_TRIPLES}


@blueprint.get("/rules")
@public
def ask() -> str:
    visit, question = current_visit(), request.args.get("q", "").strip()
    is_too_long = len(question) > MAX_QUESTION_LENGTH
    edition = visit.rules.edition if visit.rules else None
    found = find_rulings(question, language(), edition) if question and not is_too_long else []
    answers = [answer(ruling, visit.rules) for ruling in found]
    return _render(
        "ask",
        visit,
        question=question,
        is_too_long=is_too_long,
        answers=answers,
        form=_form_of(answers[0], question) if answers else None,
        topics=TOPICS,
    )


@blueprint.get("/rules/<ruling_id>")
@public
def ruling(ruling_id: str) -> str:
    if ruling_id not in RULINGS:
        raise NotFound
    visit = current_visit()
    told = answer(RULINGS[ruling_id], visit.rules)
    topic = next(topic for topic in TOPICS if told.ruling in topic.rulings)
    return _render("ruling", visit, answer=told, form=_form_of(told), topic=topic)


@blueprint.get("/rules/check-play")
@public
def check_play() -> str:
    visit = current_visit()
    return _render("check", visit, checker=Checker.PLAY, form=play_form(visit.rules or Rules()))


@blueprint.get("/rules/check-hand")
@public
def check_hand() -> str:
    visit = current_visit()
    return _render("check", visit, checker=Checker.HAND, form=hand_form(visit.rules or Rules()))


@blueprint.get("/rules/how-to-play")
@public
def how_to_play() -> str:
    visit = current_visit()
    rules = visit.rules or Rules()
    return _render(
        "how_to_play",
        visit,
        rules=rules,
        facts=facts(rules),
        ring=RING,
        told=lambda ruling_id: answer(RULINGS[ruling_id], rules),
    )


def _form_of(told: Answer, question: str = "") -> PlayForm | HandForm | None:
    if told.ruling.checker is Checker.PLAY:
        asked = cards_asked_about(question, language()) if question else (None, None)
        return play_form(told.rules, *asked)
    return hand_form(told.rules) if told.ruling.checker else None


def _render(page: str, visit: Visit, **shown: Any) -> str:
    return render_template(
        f"rules/{page}.html", visit=visit, rules_href=visit.link(), bounds=_BOUNDS, **shown
    )
