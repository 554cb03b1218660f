"""The shape of the JSON export around its games, whose own shape is that of `storage.formats`.

What passes can be stored, shown and reverted without a fault.
"""

from contextlib import suppress
from dataclasses import replace
from datetime import UTC, date, datetime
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

from lama_scorer.scorebook.clock import NOON, checked_timezone
from lama_scorer.scorebook.house_rulings import Decision
from lama_scorer.scorebook.limits import (
    EARLIEST_YEAR,
    LATEST_YEAR,
    MAX_NAME_LENGTH,
    MAX_TABLES,
)
from lama_scorer.scorebook.players import COLOURS
from lama_scorer.scorebook.text import clean_line, clean_name, clean_note, clean_place, name_key
from lama_scorer.storage.columns import Id
from lama_scorer.storage.formats import Written, read_aliases, read_house_rules, read_id, read_parts
from lama_scorer.storage.values import Change, ChangeKind, Parts

from ..errors import MAX_TEXT_LENGTH
from ..findings import ExportedGroup, FoundNight, FoundPlayer, FoundRuling, FoundSeason
from ..keys import KEY_SHAPE
from ..questions import ColumnRole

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
    return fields.String(post_load=read_id, **options)


def _stored_id(**options: Any) -> fields.String:
    return fields.String(validate=Regexp(rf"[0-9A-Za-z_-]{{1,{Id.length}}}\Z"), **options)


def _number(low: int, high: int, **options: Any) -> fields.Integer:
    return fields.Integer(strict=True, validate=Range(low, high), **options)


class _Shape(Schema):
    class Meta:
        unknown = EXCLUDE


def _read_side(written: Written) -> Parts:
    """One side of a change. The rules are checked only if the change is ever reverted."""
    parts = read_parts(written)
    if isinstance(start := parts.start, date):
        moment = start if isinstance(start, datetime) else datetime.combine(start, NOON, UTC)
        _require(exported_instant(moment.isoformat()))
    if isinstance(parts.location, str):
        return replace(parts, location=clean_place(parts.location))
    return parts


class _Change(_Shape):
    version = _number(1, _LAST_VERSION, required=True)
    at = _Instant(required=True)
    kind = fields.Enum(ChangeKind, by_value=True, required=True)
    round_number = _number(1, _LAST_VERSION, allow_none=True)
    reverts = _number(1, _LAST_VERSION, allow_none=True)
    before = fields.Dict(required=True)
    after = fields.Dict(required=True)
    made_by = _stored_id(allow_none=True)

    @post_load
    def make(self, change: Written, **_options: object) -> Change:
        _require(change["before"].keys() - {"event_order"} == change["after"].keys())
        before, after = _read_side(change.pop("before")), _read_side(change.pop("after"))
        return Change(before=before, after=after, **change)


class ExportedGameSchema(_Shape):
    """What an export tells of a game beside its seats, rules and rounds."""

    id = _id(required=True)
    version = _number(1, _LAST_VERSION, required=True)
    started_at = _Instant(required=True)
    location = fields.String(load_default=None, post_load=clean_place)
    deleted = fields.Boolean()
    date_only = fields.Boolean()
    played_at = _Instant(required=True)
    table_number = _number(1, MAX_TABLES, load_default=None)
    rematch_id = _id(load_default=None)
    rematch_of = _id(load_default=None)
    aliases = fields.Dict(post_load=read_aliases)
    known_as = _List(fields.String(validate=Regexp(rf"{KEY_SHAPE}\Z")), load_default=list)
    changes = _list_of(_Change, load_default=list)

    @validates_schema
    def check(self, game: Written, **_options: object) -> None:
        versions = [change.version for change in game["changes"]]
        _require(versions == sorted(set(versions)), "changes")


class _Group(_Shape):
    id = _id(required=True)
    name = fields.String(dump_only=True)
    timezone = fields.String(required=True, post_load=checked_timezone)
    house_rules = fields.Dict(required=True, post_load=read_house_rules)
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
