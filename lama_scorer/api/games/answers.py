"""What the API says about games. These schemas dump the scorebook's values."""

from typing import Any, NamedTuple

from marshmallow import Schema, fields, pre_dump

from lama_scorer.i18n import translate
from lama_scorer.scoring import Ending, Hand, Presence, RoundScore, Rules, Status, explain_hand
from lama_scorer.storage.formats import Written, write_draft, write_parts
from lama_scorer.storage.values import ChangeKind, Draft

from ..fields import HouseRulesSchema, described, edition_id, list_of, one_of, page_schema
from .requests import TappedSchema


class HandSchema(Schema):
    player_id = fields.String(required=True, attribute="hand.player")
    cards = fields.List(
        fields.String(),
        required=True,
        allow_none=True,
        attribute="hand.cards",
        metadata=described("null: points only"),
    )
    points = fields.Integer(required=True)
    return_token = fields.Integer(
        required=True,
        allow_none=True,
        attribute="hand.return_token",
        metadata=described("As chosen"),
    )
    triples = fields.Integer(required=True, attribute="hand.triples")
    returned = fields.Integer(required=True, metadata=described("For triples and going out"))
    total = fields.Integer(required=True)


class RoundSchema(Schema):
    number = fields.Integer(required=True)
    id = fields.Integer(required=True, metadata=described("Stays when rounds are renumbered"))
    counted = fields.Boolean(required=True)
    hands = list_of(HandSchema)


class ExplainedHand(NamedTuple):
    hand: Hand
    points: int
    returned: int
    total: int
    explanation: str


class ExplainedRound(NamedTuple):
    number: int
    id: int
    counted: bool
    hands: list[ExplainedHand]


def explained(scored: RoundScore, rules: Rules) -> ExplainedRound:
    hands = [
        ExplainedHand(s.hand, s.points, s.returned, s.total, explain_hand(s, rules, translate))
        for s in scored.hands
    ]
    return ExplainedRound(scored.number, scored.id, scored.counted, hands)


class ExplainedHandSchema(HandSchema):
    explanation = fields.String(required=True)


class ExplainedRoundSchema(RoundSchema):
    hands = list_of(ExplainedHandSchema)


class StandingSchema(Schema):
    id = fields.String(required=True)
    name = fields.String(required=True)
    colour = fields.String(required=True, allow_none=True)
    total = fields.Integer(required=True, allow_none=True)
    total_before = fields.Integer(
        required=True,
        allow_none=True,
        metadata=described("Before the latest round that counts"),
    )
    rank = fields.Integer(required=True, allow_none=True, metadata=described("null: not seated"))
    presence = one_of(Presence, required=True)
    starting_points = fields.Integer(required=True)


class SeatChangeSchema(Schema):
    type = one_of(["join", "leave"], required=True)
    player_id = fields.String(required=True)
    after_round = fields.Integer(required=True)
    id = fields.Integer(required=True)


class DraftedHandSchema(TappedSchema):
    player_id = fields.String(required=True)


class DraftSchema(Schema):
    number = fields.Integer(required=True)
    hands = list_of(DraftedHandSchema)

    @pre_dump
    def without_defaults(self, draft: Draft, **_options: Any) -> Written:
        return write_draft(draft)


class LastChangeSchema(Schema):
    version = fields.Integer(required=True, metadata=described("The version that it led to"))
    kind = one_of(ChangeKind, required=True)
    round_number = fields.Integer(required=True, allow_none=True)
    by = fields.String(
        required=True,
        allow_none=True,
        attribute="made_by",
        metadata=described("The player who saved the round, if their phone said"),
    )


class AliasesSchema(Schema):
    events = fields.Dict(
        fields.String(),
        fields.Integer(allow_none=True),
        required=True,
        metadata=described("From a round's or ending's other id to its own; null if removed"),
    )
    players = fields.Dict(
        fields.String(),
        fields.String(),
        required=True,
        metadata=described("From an id that a sender gave in `player_ids` to that player's own"),
    )


def _of_row(field: type[fields.Field[Any]], column: str, **options: Any) -> fields.Field[Any]:
    return field(required=True, attribute=f"row.{column}", **options)


class GameSchema(Schema):
    id = fields.String(required=True)
    edition = edition_id(required=True, attribute="row.edition")
    house_rules = fields.Nested(HouseRulesSchema, required=True, attribute="game.rules")
    status = one_of(Status, required=True)
    ending = one_of(
        Ending,
        required=True,
        allow_none=True,
        attribute="game.ending",
        metadata=described("Set if it was ended by hand"),
    )
    ending_id = fields.Integer(required=True, attribute="game.ending_id")
    deleted = _of_row(fields.Boolean, "deleted")
    version = _of_row(fields.Integer, "version")
    last_change = fields.Nested(LastChangeSchema, required=True, allow_none=True)
    started_at = fields.DateTime(required=True)
    date_only = _of_row(fields.Boolean, "date_only", metadata=described("The time is not known"))
    played_at = _of_row(fields.DateTime, "played_at", metadata=described("Of the latest round"))
    minutes = fields.Integer(
        required=True, allow_none=True, metadata=described("How long it took, if that is known")
    )
    night = fields.Date(required=True)
    location = fields.String(required=True, allow_none=True)
    table = _of_row(fields.Integer, "table_number", allow_none=True)
    players = list_of(StandingSchema)
    winners = fields.List(fields.String(), required=True, attribute="outcome.winners")
    next_starter = fields.String(required=True, allow_none=True, attribute="outcome.next_starter")
    rounds = list_of(RoundSchema, attribute="outcome.rounds")
    seat_changes = list_of(SeatChangeSchema)
    draft = fields.Nested(DraftSchema, required=True, allow_none=True)
    rematch_id = _of_row(fields.String, "rematch_id", allow_none=True)
    rematch_of = _of_row(fields.String, "rematch_of", allow_none=True)
    aliases = fields.Nested(AliasesSchema, required=True)


class PartsField(fields.Dict):
    def _serialize(self, value: Any, attr: str | None, obj: Any, **kwargs: Any) -> Written:
        return write_parts(value)


class ChangeSchema(LastChangeSchema):
    at = fields.DateTime(required=True)
    reverts = fields.Integer(required=True, allow_none=True)
    before = PartsField(required=True, metadata=described("The parts that differ"))
    after = PartsField(required=True)


GamePageSchema = page_schema(GameSchema)
ChangePageSchema = page_schema(ChangeSchema)
