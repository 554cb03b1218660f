"""The referee's pages: asking, one ruling, the checkers, house rulings and how to play."""

import re
from dataclasses import dataclass
from typing import Any

from flask import Blueprint, render_template, request, url_for

from lama_scorer.errors import NotFound
from lama_scorer.i18n import LANGUAGES, language, translate
from lama_scorer.referee.advice import GameContext, consult, context_of
from lama_scorer.referee.cases import CheckerStart
from lama_scorer.referee.examples import hand_pieces
from lama_scorer.referee.ruling import Answer, Checker, answer, facts
from lama_scorer.referee.rulings import RULINGS, TOPICS
from lama_scorer.referee.search import house_rulings_on
from lama_scorer.referee.text import MAX_QUESTION_LENGTH, is_too_long
from lama_scorer.scorebook.game_lists import peek
from lama_scorer.scorebook.house_rulings import MAX_TEXT_LENGTH, list_house_rulings
from lama_scorer.scorebook.keys import Role
from lama_scorer.scorebook.limits import MAX_TOTAL
from lama_scorer.scorebook.stored_game import load_game
from lama_scorer.scoring import EDITIONS, RING, Rules
from lama_scorer.server.access import (
    GROUP_PARAMETER,
    optional_grant,
    presented_grants,
    public,
    requires,
)
from lama_scorer.server.guards import IdConverter
from lama_scorer.storage.models import HouseRuling

blueprint = Blueprint("rules_pages", __name__)

_RULINGS_IN_AN_ANSWER = 3


@dataclass(frozen=True)
class Visit:
    """The game from which a visitor has come to the referee, and links that remember it."""

    game_id: str | None = None
    game: GameContext | None = None

    @property
    def rules(self) -> Rules | None:
        return self.game.rules if self.game else None

    @property
    def parameters(self) -> dict[str, Any]:
        """Every link and form passes these on."""
        parameters = {"game": self.game_id} if self.game_id else {}
        if request.args.get("lang") in LANGUAGES:
            parameters["lang"] = request.args["lang"]
        if (grant := optional_grant()) and GROUP_PARAMETER in request.args:
            parameters[GROUP_PARAMETER] = grant.group_id
        return parameters

    def link(self, view: str = "ask", **parameters: Any) -> str:
        return url_for(f"rules_pages.{view}", **self.parameters | parameters)


@blueprint.get("/rules")
@public
def ask() -> str:
    visit, question, decided = _visit(), request.args.get("q", "").strip(), _house_rulings()
    too_long = is_too_long(question)
    advice = consult("" if too_long else question, language(), visit.game, decided)
    answers = [answer(each, advice.rules) for each in advice.rulings[:_RULINGS_IN_AN_ANSWER]]
    return _render(
        "ask",
        visit,
        question=question[:MAX_QUESTION_LENGTH],
        max_length=MAX_QUESTION_LENGTH,
        too_long=too_long,
        advice=advice,
        answers=answers,
        start=_checker_of(answers[0]) if advice.sure else None,
        hand_pieces=hand_pieces,
        topics=TOPICS,
        house_ruling_count=len(decided),
    )


@blueprint.get("/rules/<ruling_id>")
@public
def ruling(ruling_id: str) -> str:
    if ruling_id not in RULINGS:
        raise NotFound
    visit = _visit()
    shown = answer(RULINGS[ruling_id], visit.rules)
    return _render(
        "ruling",
        visit,
        answer=shown,
        decided=house_rulings_on(shown.ruling, _house_rulings()),
        start=_checker_of(shown),
        topic=next(topic for topic in TOPICS if shown.ruling in topic.rulings),
    )


@blueprint.get("/rules/check-play")
@public
def check_play() -> str:
    return _checker_page(Checker.PLAY)


@blueprint.get("/rules/check-hand")
@public
def check_hand() -> str:
    return _checker_page(Checker.HAND)


@blueprint.get("/rules/how-to-play")
@public
def how_to_play() -> str:
    visit = _visit()
    rules = visit.rules or Rules()
    return _render(
        "how_to_play",
        visit,
        rules=rules,
        facts=facts(rules),
        ring=RING,
        answer_to=lambda ruling_id: answer(RULINGS[ruling_id], rules),
    )


@blueprint.get("/rules/house-rulings")
@requires(Role.VIEWER)
def house_rulings() -> str:
    return _render(
        "house_rulings",
        _visit(),
        decided=_house_rulings(),
        question=request.args.get("q", "").strip()[:MAX_TEXT_LENGTH],
        max_length=MAX_TEXT_LENGTH,
    )


@blueprint.app_template_global()
def answers_by_topic() -> dict[str, list[Answer]]:
    """Words every ruling under the usual rules, for the offline page."""
    return {topic.title: [answer(each) for each in topic.rulings] for topic in TOPICS}


@blueprint.app_template_global()
def empty_checkers() -> list[CheckerStart]:
    return [CheckerStart(kind, Rules()) for kind in Checker]


@blueprint.app_template_filter()
def checker_data(start: CheckerStart) -> dict[str, object]:
    """Returns what js/rules/checker.js needs, besides the scoring tables."""
    return {
        "kind": start.kind,
        "editions": [[each.id, translate(each.name)] for each in EDITIONS.values()],
        "maxTotal": MAX_TOTAL,
        "edition": start.rules.edition.id,
        "houseRules": start.rules.house_rules,
        "cards": start.cards,
        "wentOut": start.went_out,
        "total": start.total,
        "triples": start.triples,
        "top": start.top,
        "card": start.card,
    }


def _visit() -> Visit:
    """A game that this phone may not see is ignored: the rules are open to everyone."""
    game_id = request.args.get("game", "")
    game = peek(game_id) if re.fullmatch(IdConverter.regex, game_id) else None
    if game is None or all(grant.group_id != game.group_id for grant in presented_grants()):
        return Visit()
    return Visit(game_id, context_of(load_game(game.group_id, game_id, even_deleted=True)))


def _house_rulings() -> list[HouseRuling]:
    grant = optional_grant()
    return list_house_rulings(grant.group_id) if grant else []


def _checker_of(shown: Answer) -> CheckerStart | None:
    return CheckerStart(shown.ruling.checker, shown.rules) if shown.ruling.checker else None


def _checker_page(kind: Checker) -> str:
    visit = _visit()
    return _render("check", visit, start=CheckerStart(kind, visit.rules or Rules()))


def _render(page: str, visit: Visit, **shown: object) -> str:
    return render_template(f"rules/{page}.html", visit=visit, rules_href=visit.link(), **shown)
