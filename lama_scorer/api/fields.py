"""Strict fields with translated messages, and the shapes that every resource shares."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from datetime import date
from enum import StrEnum
from typing import Any, ClassVar

from marshmallow import Schema, ValidationError, fields, post_load, validate

from lama_scorer.i18n import N_, _
from lama_scorer.scorebook.limits import MAX_PAGE_SIZE
from lama_scorer.scorebook.paging import PageQuery
from lama_scorer.scoring import EDITIONS, HOUSE_RULES, HouseRule

# These replace marshmallow's wording in every schema that is defined from here on. They are
# translated when a request is refused.
_WRONG_VALUE = N_("This kind of value is not allowed here.")
_FILL_IN, _NO_OBJECT = N_("Fill this in."), N_("This must be a JSON object.")
Schema.error_messages = {"unknown": N_("There is no such field."), "type": _NO_OBJECT}
fields.Field.default_error_messages |= {
    "required": _FILL_IN,
    "null": _FILL_IN,
    "validator_failed": _WRONG_VALUE,
}
_INVALID: dict[type[fields.Field[Any]], str] = {
    fields.Boolean: N_("This must be true or false."),
    fields.Date: N_("This must be a date such as 2026-03-06."),
    fields.DateTime: N_("This must be a time such as 2026-03-06T19:30:00+01:00."),
    fields.Integer: N_("This must be a whole number."),
    fields.List: N_("This must be a list."),
    fields.Dict: _NO_OBJECT,
    fields.String: N_("This must be text."),
}
for _field, _message in _INVALID.items():
    _field.default_error_messages = _field.default_error_messages | {"invalid": _message}


class Loading(Schema):
    """Loads to a value of the class `loads_to`, whose defaults stand for what was left out."""

    loads_to: ClassVar[type]

    @post_load
    def as_value(self, loaded: dict[str, Any], **_options: Any) -> object:
        return self.loads_to(**loaded)


class OneField(Schema):
    """Loads to the value of its only field."""

    @post_load
    def as_value(self, loaded: dict[str, Any], **_options: Any) -> object:
        (value,) = loaded.values()
        return value


# The three validators keep marshmallow's classes, from which the API document reads their limits.
class Between(validate.Range):
    def __call__(self, value: Any) -> Any:
        if not self.min <= value <= self.max:
            text = _("This must lie between %(low)s and %(high)s.", low=self.min, high=self.max)
            raise ValidationError(text)
        return value


class AtMost(validate.Length):
    def __init__(self, limit: int) -> None:
        super().__init__(max=limit)
        self.limit = limit

    def __call__(self, value: Any) -> Any:
        if len(value) > self.limit:
            raise ValidationError(_("This is too long: the limit is %(limit)s.", limit=self.limit))
        return value


class OneOf(validate.OneOf):
    def __call__(self, value: Any) -> Any:
        if value not in self.choices:
            raise ValidationError(_("This must be one of: %(choices)s.", choices=self.choices_text))
        return value


class NamedValue(fields.String):
    """Loads to the member of `choices` that has this name."""

    def __init__(self, choices: Mapping[str, object], **options: Any) -> None:
        metadata = {"enum": list(choices), **options.pop("metadata", {})}
        super().__init__(metadata=metadata, **options)
        self.choices = choices

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> Any:
        name = super()._deserialize(value, attr, data, **kwargs)
        return self.choices[OneOf(list(self.choices))(name)]


class Flag(fields.Boolean):
    """Accepts only JSON's true and false, where marshmallow would also take "yes" or 1."""

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> bool:
        if not isinstance(value, bool):
            raise self.make_error("invalid")
        return value


class EditionField(NamedValue):
    def __init__(self, **options: Any) -> None:
        super().__init__(EDITIONS, **options)


class StartField(fields.DateTime):
    """Loads a bare date to a date, which `DateTime` would take for midnight."""

    def __init__(self, **options: Any) -> None:
        meaning = "Without an offset: the group's local time. Only a date: that date's night"
        super().__init__(metadata=described(meaning), **options)

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> Any:
        with suppress(TypeError, ValueError):
            return date.fromisoformat(value)
        return super()._deserialize(value, attr, data, **kwargs)


def whole_number(low: int, high: int, **options: Any) -> fields.Integer:
    return fields.Integer(strict=True, validate=Between(low, high), **options)


def identifier(**options: Any) -> fields.String:
    return fields.String(validate=_check_identifier, **options)


def edition_id(**options: Any) -> fields.String:
    return one_of(EDITIONS, **options)


def one_of(values: Iterable[str], **options: Any) -> fields.String:
    return fields.String(validate=OneOf([str(value) for value in values]), **options)


def member_of(enum: type[StrEnum], **options: Any) -> NamedValue:
    return NamedValue({member.value: member for member in enum}, **options)


def list_of(item: type[Schema], **options: Any) -> fields.List[Any]:
    return fields.List(fields.Nested(item), required=True, **options)


def card(**options: Any) -> fields.Raw:
    """Accepts any value, as only scoring knows which cards the edition has."""
    return fields.Raw(metadata={"type": ["string", "integer"], "examples": ["lama"]}, **options)


def described(text: str) -> dict[str, str]:
    return {"description": text}


def page_schema(item: type[Schema]) -> type[Schema]:
    return Schema.from_dict(
        {
            "items": list_of(item),
            "next": fields.String(required=True, allow_none=True),
        },
        name=f"{item.__name__.removesuffix('Schema')}Page",
    )


def _check_identifier(value: str) -> None:
    if len(value) > 64 or not value.isprintable():
        raise ValidationError(_WRONG_VALUE)


class PagingSchema(Loading):
    loads_to = PageQuery
    limit = fields.Integer(load_default=20, validate=Between(1, MAX_PAGE_SIZE))
    cursor = fields.String(load_default=None, metadata=described("`next` of the page before"))


class NightsAndEditionSchema(Schema):
    since = fields.Date(metadata=described("The first night"))
    until = fields.Date(metadata=described("The last night"))
    edition = edition_id()


def _house_rule(rule: HouseRule, *, strict: bool) -> fields.Field[Any]:
    if rule.numbers:
        return fields.Integer(strict=strict, validate=Between(rule.numbers[0], rule.numbers[-1]))
    return Flag() if strict else fields.Boolean()


HouseRulesSchema = Schema.from_dict(
    {rule.name: _house_rule(rule, strict=True) for rule in HOUSE_RULES}, name="HouseRulesSchema"
)
# In an address, every value is text.
HouseRulesQuerySchema = Schema.from_dict(
    {rule.name: _house_rule(rule, strict=False) for rule in HOUSE_RULES}
)


class ProblemSchema(Schema):
    type = fields.String(required=True)
    title = fields.String(required=True)
    status = fields.Integer(required=True)
    code = fields.String(required=True, metadata=described("Stable, for programs"))
    detail = fields.String(required=True, metadata=described("In the request's language"))
    errors = fields.Dict(fields.String(), fields.List(fields.String()), required=True)
    game_id = fields.String(metadata=described("The other game, where one is the cause"))
