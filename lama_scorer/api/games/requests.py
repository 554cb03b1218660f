"""What a client sends about games. Whether it is possible in play is for scoring to say."""

from itertools import repeat
from typing import Any, ClassVar

from marshmallow import ValidationError, fields, post_load, validates, validates_schema

from lama_scorer.i18n import _
from lama_scorer.scorebook.arrivals import Arrival, WrittenRound, WrittenSeat
from lama_scorer.scorebook.game_lists import GameFilter
from lama_scorer.scorebook.games import FinalTotal, FinishedGame, Occasion
from lama_scorer.scorebook.identity import EVENT_IDS, GAME_ID
from lama_scorer.scorebook.limits import LARGEST_INTEGER, MAX_ROUNDS, MAX_TABLES, MAX_TOTAL
from lama_scorer.scorebook.merging import Keep
from lama_scorer.scorebook.rounds import NewRound, TappedHand, WrittenHand
from lama_scorer.scorebook.seating import Newcomer, SeatCorrection
from lama_scorer.scoring import MAX_FINISH, MAX_TRIPLES, Ending, Status

from ..fields import (
    AtMost,
    Between,
    EditionField,
    Flag,
    HouseRulesSchema,
    Loading,
    NightsAndEditionSchema,
    OneField,
    StartField,
    card,
    described,
    identifier,
    list_of,
    member_of,
    one_of,
    whole_number,
)

# This only keeps absurd requests out. Scoring knows the real limits, and words them better.
_LOOSE_LIMIT = 100


class GameDetailsSchema(Loading):
    loads_to: ClassVar[type] = Occasion

    edition = EditionField()
    house_rules = fields.Nested(HouseRulesSchema)
    started_at = StartField()
    location = fields.String(allow_none=True)


def _event_id(**options: Any) -> fields.Integer:
    meaning = described("Chosen at random by the sender, who can then repeat the request at will")
    return whole_number(EVENT_IDS[0], EVENT_IDS[-1], metadata=meaning, **options)


class ArrivalSchema(GameDetailsSchema):
    """Holds the fields that `POST /games` and `PUT /kept-games` share."""

    loads_to = Arrival

    table = whole_number(1, MAX_TABLES, allow_none=True, metadata=described("On a club night"))
    played_at = fields.DateTime(allow_none=True, metadata=described("When it ended, if it has"))
    rematch_of = identifier(allow_none=True)
    differs_from = fields.List(
        identifier(),
        validate=AtMost(MAX_TABLES),
        metadata=described("Games known to be others, which answers `alike_game`"),
    )
    same_as = identifier(
        allow_none=True, metadata=described("Count it as this game, which answers `alike_game`")
    )
    keep = member_of(
        Keep,
        allow_none=True,
        metadata=described("Answers `copies_differ`: what is saved, what is sent, or both rounds"),
    )


class NewGameSchema(ArrivalSchema):
    id = identifier(metadata=described("Chosen by the sender, as for `PUT /kept-games/{id}`"))
    players = fields.List(
        fields.String(),
        required=True,
        validate=AtMost(_LOOSE_LIMIT),
        metadata={"description": "Names in seat order", "examples": [["A", "B"]]},
    )
    player_ids = fields.List(
        identifier(allow_none=True),
        metadata=described("One for each player: their id, or any that the sender uses for them"),
    )
    starting_points = fields.List(
        whole_number(0, MAX_FINISH), metadata=described("One number for each player")
    )
    totals = fields.List(
        whole_number(0, MAX_TOTAL),
        metadata=described("One for each player, if rounds are to follow; it helps to find a twin"),
    )

    @validates("id")
    def is_a_game_id(self, game_id: str, **_options: Any) -> None:
        if not GAME_ID.fullmatch(game_id):
            raise ValidationError(_("A game’s id is 21 hexadecimal digits, in lower case."))

    @validates_schema
    def one_for_each_player(self, game: dict[str, Any], **_options: Any) -> None:
        for name in ("starting_points", "player_ids", "totals"):
            if len(game.get(name, game["players"])) != len(game["players"]):
                raise ValidationError(_("Give one for each player."), name)

    @post_load
    def as_value(self, loaded: dict[str, Any], **_options: Any) -> Arrival:
        ids, points = (
            loaded.pop("player_ids", repeat(None)),
            loaded.pop("starting_points", repeat(0)),
        )
        return Arrival(list(map(WrittenSeat, loaded.pop("players"), ids, points)), **loaded)


class FinalTotalSchema(Loading):
    loads_to = FinalTotal

    name = fields.String(required=True)
    total = whole_number(0, MAX_TOTAL, required=True)


class FinishedGameSchema(GameDetailsSchema):
    loads_to = FinishedGame

    players = fields.List(
        fields.Nested(FinalTotalSchema), required=True, validate=AtMost(_LOOSE_LIMIT)
    )


class GameFilterSchema(NightsAndEditionSchema, Loading):
    loads_to = GameFilter

    status = one_of(Status)
    player_id = identifier()
    deleted = fields.Boolean(metadata=described("The deleted games instead; for the host"))


class HandContentSchema(Loading):
    loads_to: ClassVar[type] = WrittenHand

    cards = fields.List(
        card(),
        allow_none=True,
        validate=AtMost(_LOOSE_LIMIT),
        metadata=described("[] is going out"),
    )
    points = whole_number(0, _LOOSE_LIMIT, allow_none=True, metadata=described("Instead of cards"))
    return_token = whole_number(
        0, _LOOSE_LIMIT, allow_none=True, metadata=described("0 for none; by default the best")
    )
    triples = whole_number(0, MAX_TRIPLES, metadata=described("Rolls of three lamas, in Dice"))


class EnteredHandSchema(HandContentSchema):
    player_id = identifier(required=True)


def _hands() -> fields.List[Any]:
    return fields.List(
        fields.Nested(EnteredHandSchema), required=True, validate=AtMost(_LOOSE_LIMIT)
    )


class HandsSchema(OneField):
    hands = _hands()


class NewRoundSchema(Loading):
    loads_to = NewRound

    number = whole_number(1, LARGEST_INTEGER, required=True)
    hands = _hands()
    follows = whole_number(
        0,
        LARGEST_INTEGER,
        metadata=described("The `id` of the round before, or 0; 409 if it no longer is"),
    )
    by = identifier(allow_none=True, metadata=described("The id of the player who saves it"))
    id = _event_id()
    insert = Flag(metadata=described("Put a forgotten round in at `number`; later ones move down"))
    played_at = fields.DateTime(metadata=described("When it was entered; by default now"))


class ChosenIdSchema(OneField):
    id = _event_id(load_default=None)


class RoundIdSchema(OneField):
    id = fields.Integer(
        load_default=None,
        validate=Between(1, LARGEST_INTEGER),
        metadata=described("Remove the round with this id, whatever its number is by now"),
    )


class KeptSeatSchema(Loading):
    loads_to = WrittenSeat

    name = fields.String(required=True)
    id = identifier(allow_none=True, metadata=described("If known; it outlasts a rename or merge"))
    starting_points = whole_number(0, MAX_FINISH)


class KeptRoundSchema(Loading):
    loads_to = WrittenRound

    hands = list_of(HandContentSchema, validate=AtMost(_LOOSE_LIMIT), metadata=described("By seat"))
    id = whole_number(
        1, LARGEST_INTEGER, metadata=described("By default it follows from its place and hands")
    )


class KeptGameSchema(ArrivalSchema):
    players = list_of(KeptSeatSchema, validate=AtMost(_LOOSE_LIMIT))
    rounds = fields.List(fields.Nested(KeptRoundSchema), validate=AtMost(MAX_ROUNDS))
    ending = member_of(Ending, allow_none=True)
    ending_id = _event_id()
    rematch_id = identifier(allow_none=True)

    @validates_schema
    def no_id_twice(self, game: dict[str, Any], **_options: Any) -> None:
        ids = [written.id for written in game.get("rounds", ()) if written.id]
        if len(set(ids)) < len(ids):
            raise ValidationError(_("Two rounds have the same id."), "rounds")


class SeatOrderSchema(OneField):
    player_ids = fields.List(identifier(), required=True, validate=AtMost(_LOOSE_LIMIT))


class TappedSchema(HandContentSchema):
    by = identifier(allow_none=True, metadata=described("Whatever the phone calls itself"))
    tapping = Flag(metadata=described("The hand is not complete yet"))


class DraftHandSchema(TappedSchema):
    loads_to = TappedHand

    number = whole_number(1, LARGEST_INTEGER, required=True)


def _final_total() -> fields.Integer:
    return whole_number(0, MAX_TOTAL, metadata=described("Only in a game without rounds"))


class SeatCorrectionSchema(Loading):
    loads_to = SeatCorrection

    name = fields.String()
    starting_points = whole_number(0, MAX_FINISH)
    total = _final_total()


class JoinSchema(Loading):
    loads_to = Newcomer

    name = fields.String(required=True)
    starting_points = whole_number(
        0, MAX_FINISH, allow_none=True, metadata=described("By default the average, rounded up")
    )
    total = _final_total()
