"""The referee: rulings, their search, and the two checkers. None of it needs a key."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from lama_scorer.i18n import language
from lama_scorer.referee.advice import GameContext, consult, context_of
from lama_scorer.referee.checkers import HandCheck, PlayCheck, check_cards, check_play
from lama_scorer.referee.ruling import Answer, Ruling, answer
from lama_scorer.referee.rulings import RULINGS
from lama_scorer.scorebook.errors import AgainstTheRules
from lama_scorer.scorebook.house_rulings import list_house_rulings
from lama_scorer.scorebook.paging import Page, PageQuery, page_by_position
from lama_scorer.scorebook.stored_game import load_game
from lama_scorer.scoring import Rules, ScoringError
from lama_scorer.server.access import group_id, optional_grant, public

from ..resource import Resource
from .schemas import (
    HandAnswerSchema,
    HandQuestion,
    HandQuestionSchema,
    PlayAnswerSchema,
    PlayQuestion,
    PlayQuestionSchema,
    RulingPageSchema,
    RulingQuery,
    RulingQuerySchema,
    SearchAnswer,
    SearchAnswerSchema,
    SearchQuerySchema,
)

blueprint = Resource("rules", "The referee")


@blueprint.get("/rules")
@public
@blueprint.arguments(RulingQuerySchema, location="query")
@blueprint.response(200, RulingPageSchema)
def index(query: RulingQuery) -> Page[Answer]:
    """List the rulings, by topic"""
    return _page(list(RULINGS.values()), query.rules_over(None), query)


@blueprint.get("/rules/search")
@public
@blueprint.arguments(SearchQuerySchema, location="query")
@blueprint.response(200, SearchAnswerSchema)
def search(query: RulingQuery) -> SearchAnswer:
    """Answer a question: the case that it names, and the rulings, best first

    There are none if nothing fits. With a key, the group's house rulings are searched too.
    """
    grant = optional_grant()
    decided = list_house_rulings(grant.group_id) if grant else []
    advice = consult(query.q, language(), _game(query), decided)
    page = _page(advice.rulings, advice.rules, query)
    house_rulings = advice.house_rulings if grant else None
    return SearchAnswer(
        page.items, page.next, advice.sure, advice.case, house_rulings, advice.last_hands or None
    )


@blueprint.post("/rules/score")
@public
@blueprint.arguments(HandQuestionSchema)
@blueprint.response(200, HandAnswerSchema)
def score(asked: HandQuestion) -> HandCheck:
    """Say what a hand costs, and what its owner returns"""
    rules = Rules(asked.edition).with_house_rules(asked.house_rules)
    with _refusing():
        cards = [rules.edition.read_card(card) for card in asked.cards]
        return check_cards(cards, asked.total, rules, asked.triples, asked.return_token)


@blueprint.post("/rules/play")
@public
@blueprint.arguments(PlayQuestionSchema)
@blueprint.response(200, PlayAnswerSchema)
def play(asked: PlayQuestion) -> PlayCheck:
    """Say whether a card may go on another"""
    with _refusing("top"):
        top = asked.edition.read_card(asked.top)
    with _refusing("card"):
        card = asked.edition.read_card(asked.card)
    return check_play(card, top, asked.edition)


def _game(query: RulingQuery) -> GameContext | None:
    game = context_of(load_game(group_id(), query.game)) if query.game else None
    rules = query.rules_over(game.rules if game else None)
    return replace(game or GameContext(rules), rules=rules) if rules else None


def _page(rulings: Sequence[Ruling], rules: Rules | None, query: RulingQuery) -> Page[Answer]:
    page = page_by_position(rulings, PageQuery(query.limit, query.cursor))
    return Page([answer(ruling, rules) for ruling in page.items], page.next)


@contextmanager
def _refusing(field: str | None = None) -> Iterator[None]:
    """Turns a scoring error into a refusal that names this request's field, not a round's."""
    try:
        yield
    except ScoringError as error:
        refusal = AgainstTheRules(error)
        by_code = {"invalid_triples": "triples"}.get(error.code, "return_token")
        refusal.field = field or (by_code if error.field == "hands" else error.field)
        raise refusal from error
