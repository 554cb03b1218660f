"""The shape of the JSON export. What passes can be stored, shown and reverted without a fault."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

from marshmallow import (
    EXCLUDE,
    Schema,
    ValidationError,
    fields,
    post_dump,
    post_load,
    validates_schema,
)
from marshmallow.validate import Length, OneOf, Range, Regexp

from lama_scorer.scorebook.clock import checked_timezone
from lama_scorer.scorebook.house_rulings import Decision
from lama_scorer.scorebook.limits import (
    EARLIEST_YEAR,
    LARGEST_INTEGER,
    LATEST_YEAR,
    MAX_NAME_LENGTH,
    MAX_TABLES,
    MAX_TOTAL,
)
from lama_scorer.scorebook.players import COLOURS
from lama_scorer.scorebook.text import clean_line, clean_name, clean_note, clean_place, name_key
from lama_scorer.scoring import HOUSE_RULES, MAX_FINISH, MAX_TRIPLES, Card, Ending
from lama_scorer.storage.columns import Id
from lama_scorer.storage.formats import Written, read_aliases, read_parts
from lama_scorer.storage.values import Aliases, Change, ChangeKind

from ..errors import MAX_TEXT_LENGTH
from ..findings import ExportedGroup, FoundNight, FoundPlayer, FoundRuling, FoundSeason
from ..keys import KEY_SHAPE
from ..questions import ColumnRole

_EVENT_FIELDS = {
    "round": {"hands"},
    "join": {"player_id", "starting_points"},
    "leave": {"player_id"},
}
_LAST_VERSION = 1_000_000


def exported_instant(written: str) -> datetime | None:
    """With a year to spare: the first midnight of 1970 in Oslo lies in 1969 in UTC."""
    with suppress(ValueError):
        moment = datetime.fromisoformat(written)
        if moment.tzinfo and EARLIEST_YEAR - 1 <= moment.year <= LATEST_YEAR + 1:
            return moment.astimezone(UTC)
    return None


def exported_name(written: str) -> str:
    """A name that shows as nothing cannot be typed in, but a group may hold one from earlier."""
    name = clean_line(written, "name", MAX_NAME_LENGTH)
    return name if name_key(name) else clean_name(name)


def _require(condition: object, field: str = "_schema") -> None:
    if not condition:
        raise ValidationError("Invalid.", field)


def _check_instant(written: str) -> None:
    _require(exported_instant(written))


def _check_start(written: str) -> None:
    """An instant, or a bare date."""
    _require(
        exported_instant(written) or (len(written) == 10 and exported_instant(f"{written}T12:00Z"))
    )


def _rise(numbers: Sequence[int]) -> bool:
    return list(numbers) == sorted(set(numbers))


class _Instant(fields.DateTime):
    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> datetime:
        if not (moment := exported_instant(str(value))):
            raise self.make_error("invalid", obj_type="instant")
        return moment


class _List(fields.List[Any]):
    """Stops at the first fault, where marshmallow would collect millions from a large file."""

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> list[Any]:
        _require(isinstance(value, list))
        items: list[Any] = []
        try:
            items.extend(map(self.inner.deserialize, value))
        except ValidationError as error:
            raise ValidationError({len(items): error.messages}) from error
        return items


def _list_of(schema: type[Schema], **options: Any) -> _List:
    return _List(fields.Nested(schema), **options)


def _id(**options: Any) -> fields.String:
    return fields.String(validate=Regexp(r"[0-9A-Za-z_-]{1,64}\Z"), **options)


def _stored_id(**options: Any) -> fields.String:
    return fields.String(validate=Regexp(rf"[0-9A-Za-z_-]{{1,{Id.length}}}\Z"), **options)


def _number(low: int, high: int, **options: Any) -> fields.Integer:
    return fields.Integer(strict=True, validate=Range(low, high), **options)


class _Shape(Schema):
    class Meta:
        unknown = EXCLUDE


_HouseRules = _Shape.from_dict(
    {
        rule.name: _number(rule.numbers[0], rule.numbers[-1]) if rule.numbers else fields.Boolean()
        for rule in HOUSE_RULES
    }
)


class _Hand(_Shape):
    player_id = _id(required=True)
    cards = _List(fields.Enum(Card, by_value=True))
    points = _number(0, MAX_TOTAL)
    return_token = _number(0, MAX_TOTAL)
    triples = _number(0, MAX_TRIPLES)


class _Seat(_Shape):
    player_id = _id(required=True)
    starting_points = _number(0, MAX_FINISH, required=True)


class _Event(_Shape):
    id = _number(1, LARGEST_INTEGER, required=True)
    type = fields.String(required=True, validate=OneOf(_EVENT_FIELDS))
    hands = _list_of(_Hand)
    player_id = _id()
    starting_points = _number(0, MAX_FINISH)

    @validates_schema
    def check(self, event: Written, **_options: object) -> None:
        for name in _EVENT_FIELDS[event["type"]]:
            _require(name in event, name)


class _Result(_Shape):
    totals = fields.Dict(_id(), _number(0, MAX_TOTAL), required=True)
    winners = _List(_id(), required=True)


class _Parts(_Shape):
    """As `storage.formats` reads them."""

    edition = fields.String(validate=Length(max=20))
    house_rules = fields.Nested(_HouseRules)
    seats = _list_of(_Seat)
    events = _list_of(_Event)
    ending = fields.Enum(Ending, by_value=True, allow_none=True)
    result = fields.Nested(_Result, allow_none=True)
    started_at = fields.String(validate=_check_start)
    location = fields.String(allow_none=True, post_load=clean_place)
    deleted = fields.Boolean()
    ending_id = _number(0, LARGEST_INTEGER)
    seat_order = _List(_id())
    event_order = _List(_number(1, LARGEST_INTEGER))


class _Change(_Shape):
    version = _number(1, _LAST_VERSION, required=True)
    at = _Instant(required=True)
    kind = fields.Enum(ChangeKind, by_value=True, required=True)
    round_number = _number(1, _LAST_VERSION, allow_none=True)
    reverts = _number(1, _LAST_VERSION, allow_none=True)
    before = fields.Nested(_Parts, required=True)
    after = fields.Nested(_Parts, required=True)
    made_by = _stored_id(allow_none=True)

    @post_load
    def make(self, change: Written, **_options: object) -> Change:
        _require(change["before"].keys() - {"event_order"} == change["after"].keys())
        before, after = read_parts(change.pop("before")), read_parts(change.pop("after"))
        return Change(before=before, after=after, **change)


class _Aliases(_Shape):
    events = fields.Dict(
        fields.String(validate=Regexp(r"[0-9]{1,10}\Z")),
        _number(0, LARGEST_INTEGER, allow_none=True),
    )
    players = fields.Dict(fields.String(validate=Length(max=200)), _id())

    @post_load
    def make(self, aliases: Written, **_options: object) -> Aliases:
        return read_aliases(aliases)


class GameSchema(_Parts):
    id = _id(required=True)
    version = _number(1, _LAST_VERSION, required=True)
    started_at = fields.String(required=True, validate=_check_instant)
    date_only = fields.Boolean()
    played_at = _Instant(required=True)
    table_number = _number(1, MAX_TABLES, load_default=None)
    rematch_id = _id(load_default=None)
    rematch_of = _id(load_default=None)
    aliases = fields.Nested(_Aliases)
    known_as = _List(fields.String(validate=Regexp(rf"{KEY_SHAPE}\Z")), load_default=list)
    changes = _list_of(_Change, load_default=list)

    @validates_schema
    def check(self, game: Written, **_options: object) -> None:
        for name in ("edition", "house_rules", "seats", "events", "ending", "result"):
            _require(name in game, name)
        _require(len({event["id"] for event in game["events"]}) == len(game["events"]), "events")
        _require(_rise([change.version for change in game["changes"]]), "changes")


class _Group(_Shape):
    id = _id(required=True)
    name = fields.String(dump_only=True)
    timezone = fields.String(required=True, post_load=checked_timezone)
    house_rules = fields.Nested(_HouseRules, required=True)
    headings = fields.Dict(
        fields.String(validate=Length(max=MAX_TEXT_LENGTH), post_load=name_key),
        fields.String(validate=OneOf([role.value for role in ColumnRole])),
        load_default=dict,
    )
    created_at = _Instant(dump_only=True)


class _Player(_Shape):
    id = _id(required=True)
    name = fields.String(required=True, post_load=exported_name)
    guest = fields.Boolean(load_default=False)
    archived = fields.Boolean(load_default=False)
    colour = fields.String(validate=OneOf(COLOURS), load_default=None)
    former_names = _List(fields.String(post_load=exported_name), load_default=tuple)

    @post_load
    def make(self, player: Written, **_options: object) -> tuple[str, FoundPlayer]:
        return player.pop("id"), FoundPlayer(**player)


class _FormerId(_Shape):
    id = _stored_id(required=True)
    player_id = _id(required=True)

    @post_load
    def make(self, former: Written, **_options: object) -> tuple[str, str]:
        return former["id"], former["player_id"]


class _Night(_Shape):
    date = fields.Date(required=True)
    title = fields.String(load_default=None, post_load=clean_place)
    place = fields.String(load_default=None, post_load=clean_place)
    note = fields.String(load_default=None, post_load=clean_note)
    written_for = fields.Date(load_default=None)
    game_ids = _List(_id(), load_default=None)

    @post_load
    def make(self, night: Written, **_options: object) -> FoundNight:
        return FoundNight(**night)

    @post_dump
    def leave_out_empty(self, night: Written, **_options: object) -> Written:
        if night["game_ids"] is None:
            del night["game_ids"], night["written_for"]
        return night


class _Season(_Shape):
    id = _id(required=True)
    name = fields.String(required=True, post_load=clean_name)
    since = fields.Date(required=True)
    until = fields.Date(required=True)

    @post_load
    def make(self, season: Written, **_options: object) -> FoundSeason:
        _require(season["since"] <= season["until"], "until")
        return FoundSeason(**season)


class _HouseRuling(_Shape):
    id = _id(required=True)
    question = fields.String(required=True)
    decision = fields.String(required=True)
    decided_at = _Instant(required=True)

    @post_load
    def make(self, ruling: Written, **_options: object) -> FoundRuling:
        decided = Decision(ruling["question"], ruling["decision"]).cleaned()
        return FoundRuling(**ruling | vars(decided))


class HeadSchema(_Shape):
    """All but the games, which are read one by one, so that a damaged one stops no other."""

    group = fields.Nested(_Group, required=True)
    players = _list_of(_Player, required=True)
    former_ids = _list_of(_FormerId, load_default=list)
    nights = _list_of(_Night, load_default=list)
    seasons = _list_of(_Season, load_default=list)
    house_rulings = _list_of(_HouseRuling, load_default=list)

    @post_load
    def make(self, head: Written, **_options: object) -> ExportedGroup:
        head["players"], head["former_ids"] = dict(head["players"]), dict(head["former_ids"])
        return ExportedGroup(**head.pop("group"), **head)
