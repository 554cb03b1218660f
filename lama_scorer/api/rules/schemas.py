"""What the referee is asked, and what it answers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from flask import url_for
from marshmallow import Schema, ValidationError, fields, post_dump, post_load

from lama_scorer.i18n import _
from lama_scorer.referee.advice import LastHand
from lama_scorer.referee.cases import Case
from lama_scorer.referee.checkers import MAX_CARDS
from lama_scorer.referee.ruling import Answer, Basis
from lama_scorer.referee.text import MAX_QUESTION_LENGTH, is_too_long
from lama_scorer.scorebook.limits import MAX_PAGE_SIZE, MAX_TOTAL
from lama_scorer.scorebook.paging import Page
from lama_scorer.scoring import CLASSIC, HOUSE_RULES, MAX_TRIPLES, Edition, Rules
from lama_scorer.storage.models import HouseRuling

from ..fields import (
    AtMost,
    Between,
    EditionField,
    HouseRulesQuerySchema,
    HouseRulesSchema,
    Loading,
    card,
    described,
    identifier,
    page_schema,
    whole_number,
)
from .house_rulings import HouseRulingSchema


@dataclass(frozen=True)
class RulingQuery:
    house_rules: Mapping[str, int]
    limit: int
    cursor: str | None = None
    lang: str | None = None
    edition: Edition | None = None
    q: str = ""
    game: str | None = None

    def rules_over(self, table: Rules | None) -> Rules | None:
        """Returns the table's rules, with the query's edition and house rules laid over them."""
        if not (self.edition or self.house_rules):
            return table
        rules = (table or Rules()).with_house_rules(self.house_rules)
        return replace(rules, edition=self.edition or rules.edition)


class RulingQuerySchema(HouseRulesQuerySchema):  # type: ignore[misc,valid-type]
    limit = fields.Integer(load_default=MAX_PAGE_SIZE, validate=Between(1, MAX_PAGE_SIZE))
    cursor = fields.String(metadata=described("`next` of the page before"))
    lang = fields.String(metadata=described("Of the answer: en, nb or de"))
    edition = EditionField()

    @post_load
    def as_value(self, loaded: dict[str, Any], **_options: Any) -> RulingQuery:
        named = [rule.name for rule in HOUSE_RULES if rule.name in loaded]
        house_rules = {name: loaded.pop(name) for name in named}
        return RulingQuery(house_rules, **loaded)


def _check_length(question: str) -> None:
    if is_too_long(question):
        raise ValidationError(
            _("This is too long: the limit is %(limit)s.", limit=MAX_QUESTION_LENGTH)
        )


class SearchQuerySchema(RulingQuerySchema):
    q = fields.String(
        validate=_check_length,
        metadata={
            "description": f"In any of the languages, up to {MAX_QUESTION_LENGTH} characters",
            "examples": ["deck ran out"],
        },
    )
    game = identifier(metadata=described("With a key: use this game's rules, names and totals"))


@dataclass(frozen=True)
class HandQuestion:
    cards: Sequence[object]
    edition: Edition = CLASSIC
    total: int = 0
    house_rules: Mapping[str, int] = field(default_factory=dict)
    triples: int = 0
    return_token: int | None = None


class HandQuestionSchema(Loading):
    loads_to = HandQuestion

    cards = fields.List(
        card(), required=True, validate=AtMost(MAX_CARDS), metadata=described("[] is going out")
    )
    edition = EditionField()
    total = whole_number(0, MAX_TOTAL, metadata=described("Before this hand"))
    house_rules = fields.Nested(HouseRulesSchema)
    triples = whole_number(0, MAX_TRIPLES, metadata=described("In Dice"))
    return_token = whole_number(
        0, MAX_TOTAL, allow_none=True, metadata=described("0 for none; by default the best")
    )


@dataclass(frozen=True)
class PlayQuestion:
    top: object
    card: object
    edition: Edition = CLASSIC


class PlayQuestionSchema(Loading):
    loads_to = PlayQuestion

    top = card(required=True)
    card = card(required=True)
    edition = EditionField()


class Sparse(Schema):
    """Leaves out an optional field that has no value."""

    @post_dump
    def without_gaps(self, dumped: dict[str, object], **_options: Any) -> dict[str, object]:
        return {
            name: value
            for name, value in dumped.items()
            if value is not None or self.fields[name].required
        }


class PieceSchema(Schema):
    kind = fields.String(metadata=described("card, free, plus, back, die, token or then"))
    value = fields.String()


class ExampleSchema(Schema):
    pieces = fields.List(fields.Nested(PieceSchema), required=True)
    caption = fields.String(required=True)
    legal = fields.Boolean(required=True, allow_none=True)


class RulingSchema(Schema):
    id = fields.String(required=True, attribute="ruling.id")
    url = fields.Function(
        lambda answer: url_for("rules_pages.ruling", ruling_id=answer.ruling.id),
        metadata={"type": "string"},
    )
    question = fields.String(required=True)
    verdict = fields.String(required=True, metadata=described("True whatever was asked"))
    why = fields.String(required=True)
    note = fields.String(required=True, allow_none=True, metadata=described("About your edition"))
    examples = fields.List(fields.Nested(ExampleSchema), required=True)
    basis = fields.List(fields.Enum(Basis, by_value=True), required=True, attribute="ruling.basis")
    basis_text = fields.String(required=True)
    is_house_rule = fields.Boolean(required=True)
    editions = fields.Function(
        lambda answer: [edition.id for edition in answer.ruling.editions],
        metadata={"type": "array", "items": {"type": "string"}},
    )


RulingPageSchema = page_schema(RulingSchema)


class CaseSchema(Sparse):
    """Dumps only the fields that this kind of case has."""

    kind = fields.String(required=True, metadata=described("hand, play, follow, out or finish"))
    verdict = fields.String(required=True, metadata=described("One sentence"))
    edition = fields.String(required=True, attribute="rules.edition.id")
    cards = fields.List(fields.String(), metadata=described("hand"))
    points = fields.Integer(metadata=described("hand"))
    total = fields.Integer(metadata=described("Afterwards: out, and a hand with a total"))
    ends_game = fields.Boolean(metadata=described("finish, and a hand with a total"))
    top = fields.String(metadata=described("play, follow"))
    card = fields.String(metadata=described("play"))
    legal = fields.Boolean(metadata=described("play"))
    playable = fields.List(fields.String(), metadata=described("follow"))
    returned = fields.Integer(metadata=described("out"))


class LastHandSchema(Schema):
    name = fields.String(required=True)
    round_number = fields.Integer(required=True)
    cards = fields.List(
        fields.String(),
        required=True,
        allow_none=True,
        attribute="score.hand.cards",
        metadata=described("Null for a hand that was entered as points"),
    )
    points = fields.Integer(required=True, attribute="score.points")
    returned = fields.Integer(required=True, attribute="score.returned")
    total = fields.Integer(required=True, attribute="score.total")
    explanation = fields.String(required=True)


@dataclass(frozen=True)
class SearchAnswer(Page[Answer]):
    sure: bool
    case: Case | None
    house_rulings: Sequence[HouseRuling] | None
    last_hands: Sequence[LastHand] | None


class SearchAnswerSchema(RulingPageSchema, Sparse):  # type: ignore[misc,valid-type]
    sure = fields.Boolean(
        required=True, metadata=described("Whether the first item is well ahead of the others")
    )
    case = fields.Nested(CaseSchema, required=True, allow_none=True)
    house_rulings = fields.List(fields.Nested(HouseRulingSchema), metadata=described("With a key"))
    last_hands = fields.List(
        fields.Nested(LastHandSchema), metadata=described("In a game, for “why did I get 18?”")
    )


class HandAnswerSchema(Schema):
    points = fields.Integer(required=True, attribute="score.points")
    returned = fields.Integer(required=True, attribute="score.returned")
    total = fields.Integer(required=True, attribute="score.total")
    ends_game = fields.Boolean(required=True)
    explanation = fields.String(required=True)


class PlayAnswerSchema(Schema):
    legal = fields.Boolean(required=True, metadata=described("Never in Dice, which has no pile"))
    explanation = fields.String(required=True)
    playable = fields.List(fields.String(), required=True, metadata=described("What fits `top`"))
