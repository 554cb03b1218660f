"""What the API takes and says about imports and exports."""

import json
from dataclasses import dataclass
from typing import Any

from marshmallow import Schema, ValidationError, fields

from lama_scorer.i18n import _
from lama_scorer.scorebook.limits import LARGEST_INTEGER
from lama_scorer.scoring import MAX_FINISH, MIN_FINISH
from lama_scorer.transfer.exporting import MEDIA_TYPES, SEPARATORS
from lama_scorer.transfer.questions import CHOICES, QUESTIONS, ColumnRole, Options
from lama_scorer.transfer.reading import FORMATS

from ..fields import Between, Loading, OneOf, described, edition_id, list_of, one_of, page_schema
from ..games.answers import GameSchema


@dataclass(frozen=True)
class ImportQuery(Options):
    progress: bool = False


@dataclass(frozen=True)
class ExportQuery:
    format: str = "json"
    separator: str | None = None


class NameMapping(fields.String):
    """A JSON object inside a query parameter."""

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> Any:
        try:
            mapping = json.loads(value)
        except (ValueError, RecursionError):
            mapping = None
        if not isinstance(mapping, dict) or not all(isinstance(v, str) for v in mapping.values()):
            raise ValidationError(_("This must be a JSON object from names to names."))
        return mapping


class RoleMapping(NameMapping):
    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> Any:
        roles = super()._deserialize(value, attr, data, **kwargs)
        is_role = OneOf([role.value for role in ColumnRole])
        return {column: ColumnRole(is_role(role)) for column, role in roles.items()}


def _choice(option: str, description: str) -> fields.String:
    return fields.String(validate=OneOf(list(CHOICES[option])), metadata=described(description))


def _count(description: str) -> fields.Integer:
    return fields.Integer(required=True, metadata=described(description))


class ImportQuerySchema(Loading):
    loads_to = ImportQuery

    numbers = _choice("numbers", "Points per round, running totals, or a game on each line")
    plus = _choice("plus", "What `5+5` means where no Sum line tells")
    date_order = _choice("date_order", "What 01/02/2026 means")
    unproved = _choice("unproved", "What to do with games that the rules do not prove")
    corrected = _choice("corrected", "What to do with a game that may be one that is here")
    date = fields.Date(metadata=described("Of games without a date of their own"))
    edition = edition_id(metadata=described("Of a sheet that does not say"))
    finish_at = fields.Integer(validate=Between(MIN_FINISH, MAX_FINISH))
    players = NameMapping(
        metadata=described('From names in the file to names or ids: `{"Mum": "Kari"}`')
    )
    roles = RoleMapping(
        metadata=described('From a column’s top cell or its text to a role: `{"E1": "ignore"}`')
    )
    answers = NameMapping(metadata=described("From the `id` of a question to its answer"))
    accept = fields.Boolean(metadata=described("Take the proposals for all that is not answered"))
    listed = fields.Integer(
        validate=Between(0, LARGEST_INTEGER), metadata=described("List only so many of the games")
    )
    progress = fields.Boolean(
        metadata=described("Answer in lines of JSON: `progress`, and last `report` or `problem`"),
    )


class RemarkSchema(Schema):
    where = fields.String(required=True, metadata=described("Cells, a range or a play"))
    reason = fields.String(required=True)


class ChoiceSchema(Schema):
    value = fields.String(required=True)
    label = fields.String(required=True)


class ImportQuestionSchema(RemarkSchema):
    id = fields.String(required=True, metadata=described("Its key in `answers`"))
    option = fields.String(
        required=True, validate=OneOf(QUESTIONS), metadata=described("Answers all of its kind")
    )
    choices = list_of(ChoiceSchema, metadata=described("Empty where the answer is a name or date"))
    proposal = fields.String(required=True, metadata=described("For a name, empty means no player"))
    answer = fields.String(required=True, allow_none=True)
    name = fields.String(required=True, allow_none=True, metadata=described("The name in question"))
    before = fields.Nested(GameSchema, allow_none=True, metadata=described("The game that is here"))
    after = fields.Nested(GameSchema, allow_none=True, metadata=described("The game in the file"))


class ImportedNameSchema(Schema):
    written = fields.String(required=True, metadata=described("As in the file"))
    id = fields.String(required=True)
    name = fields.String(required=True)
    new = fields.Boolean(required=True)
    remembered = fields.Boolean(required=True, metadata=described("Proposed from a former name"))


class CorrectionSchema(Schema):
    where = fields.String(required=True)
    action = one_of(list(CHOICES["corrected"]), required=True)
    before = fields.Nested(GameSchema, required=True, metadata=described("As the group has it"))
    after = fields.Nested(GameSchema, required=True, metadata=described("As the file has it"))


class ColumnPreviewSchema(Schema):
    cell = fields.String(required=True, metadata=described("The address of its top cell"))
    heading = fields.String(required=True)
    role = fields.Enum(ColumnRole, by_value=True, required=True)
    cells = fields.List(fields.String(), required=True, metadata=described("The first few"))


class TablePreviewSchema(Schema):
    where = fields.String(required=True)
    shape = fields.String(required=True, metadata=described("`rounds`, `results` or `long`"))
    turned = fields.Boolean(required=True, metadata=described("A column for each round or game"))
    games = fields.Integer(required=True)
    columns = list_of(ColumnPreviewSchema)


class ImportReportSchema(Schema):
    id = fields.String(
        required=True, allow_none=True, metadata=described("To undo it by; null if nothing changed")
    )
    format = fields.String(required=True, validate=OneOf(FORMATS))
    changes_something = fields.Boolean(
        required=True, metadata=described("An export may bring only players or notes")
    )
    imported = _count("Games that are new, or that the file adds to or corrects")
    replaced = _count("Of those, the games that were here already")
    duplicates = _count("Games that the group has already")
    deleted = _count("Duplicates that are among the deleted games")
    deleted_ids = fields.List(fields.String(), required=True, metadata=described("The first 20"))
    undated = _count("New games without a date of their own, which `date` would set")
    other_games = _count("Plays of other games, passed over")
    skipped = list_of(RemarkSchema)
    warnings = list_of(RemarkSchema)
    questions = list_of(
        ImportQuestionSchema, metadata=described("Still open; nothing is stored meanwhile")
    )
    answered = list_of(
        ImportQuestionSchema, metadata=described("Settled by an answer or by `accept`")
    )
    players = list_of(ImportedNameSchema)
    tables = list_of(TablePreviewSchema, metadata=described("How the first 20 were read"))
    corrections = list_of(CorrectionSchema, metadata=described("The questions about two games"))
    games = list_of(GameSchema, metadata=described("Those that are new or changed"))


class ImportSchema(Schema):
    id = fields.String(required=True)
    created_at = fields.DateTime(required=True)
    format = fields.String(required=True)
    game_count = fields.Integer(required=True)


class UndoneImportSchema(Schema):
    removed_games = fields.Integer(required=True)
    spared_games = _count("Corrected, or delivered by a phone, since")
    removed_players = fields.Integer(required=True)
    spared_players = _count("Still in use")


class ExportQuerySchema(Loading):
    loads_to = ExportQuery

    format = fields.String(load_default="json", validate=OneOf(list(MEDIA_TYPES)))
    separator = fields.String(
        validate=OneOf(list(SEPARATORS)),
        metadata=described("Of CSV; by default a comma in English, else a semicolon"),
    )


class BgStatsLinkSchema(Schema):
    url = fields.String(required=True)


ImportPageSchema = page_schema(ImportSchema)
