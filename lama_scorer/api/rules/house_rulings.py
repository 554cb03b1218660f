"""What a group has decided for itself."""

from flask import url_for
from marshmallow import fields

from lama_scorer.scorebook import house_rulings
from lama_scorer.scorebook.house_rulings import MAX_TEXT_LENGTH, Decision, get_house_ruling
from lama_scorer.scorebook.keys import Role
from lama_scorer.scorebook.paging import Page, PageQuery
from lama_scorer.server.access import group_id, requires
from lama_scorer.storage.models import HouseRuling

from ..edits import unchanged, with_etag
from ..fields import Loading, PagingSchema, described, page_schema
from ..resource import Resource
from ..writes import writes

blueprint = Resource("house_rulings", "What a group has decided for itself")
_TEXT = described(f"Up to {MAX_TEXT_LENGTH} characters")


class DecisionSchema(Loading):
    loads_to = Decision

    question = fields.String(required=True, metadata=_TEXT)
    decision = fields.String(required=True, metadata=_TEXT)


class HouseRulingSchema(DecisionSchema):
    id = fields.String(required=True)
    decided_at = fields.DateTime(
        required=True, metadata=described("When the decision last changed")
    )


@blueprint.get("/house-rulings")
@requires(Role.VIEWER)
@blueprint.arguments(PagingSchema, location="query")
@blueprint.response(200, page_schema(HouseRulingSchema))
def index(query: PageQuery) -> Page[HouseRuling]:
    """List the house rulings, newest first"""
    return house_rulings.page_of_house_rulings(group_id(), query)


@blueprint.post("/house-rulings")
@requires(Role.PLAYER)
@writes
@blueprint.arguments(DecisionSchema)
@blueprint.response(201, HouseRulingSchema)
def add(decided: Decision) -> tuple[HouseRuling, dict[str, str]]:
    """Write down what the table decided"""
    ruling, headers = with_etag(house_rulings.add_house_ruling(group_id(), decided))
    return ruling, headers | {"Location": url_for(".show", house_ruling_id=ruling.id)}


@blueprint.get("/house-rulings/<house_ruling_id>")
@requires(Role.VIEWER)
@blueprint.response(200, HouseRulingSchema)
def show(house_ruling_id: str) -> tuple[HouseRuling, dict[str, str]]:
    """Read a house ruling, with its ETag"""
    return with_etag(get_house_ruling(group_id(), house_ruling_id))


@blueprint.put("/house-rulings/<house_ruling_id>")
@requires(Role.PLAYER)
@writes
@blueprint.arguments(DecisionSchema)
@blueprint.response(200, HouseRulingSchema)
def change(decided: Decision, house_ruling_id: str) -> tuple[HouseRuling, dict[str, str]]:
    """Change a house ruling"""
    ruling = unchanged(get_house_ruling(group_id(), house_ruling_id))
    return with_etag(house_rulings.change_house_ruling(ruling, decided))


@blueprint.delete("/house-rulings/<house_ruling_id>")
@requires(Role.PLAYER)
@writes
@blueprint.response(204)
def remove(house_ruling_id: str) -> None:
    """Remove a house ruling"""
    house_rulings.remove_house_ruling(unchanged(get_house_ruling(group_id(), house_ruling_id)))
