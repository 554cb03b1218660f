"""The caller's group: its settings, its links and its keys."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import wraps
from typing import ClassVar, NamedTuple

from flask import Response, after_this_request, jsonify, request
from marshmallow import Schema, fields

from lama_scorer.config import settings
from lama_scorer.errors import Forbidden, Invalid
from lama_scorer.i18n import N_
from lama_scorer.scorebook import groups
from lama_scorer.scorebook.groups import GroupSettings
from lama_scorer.scorebook.keys import Grant, Role, handed_over, keys_of, replace_key
from lama_scorer.scorebook.receipts import VISITOR
from lama_scorer.scorebook.text import name_key
from lama_scorer.scoring import Rules
from lama_scorer.server import access
from lama_scorer.server.access import NEW_GROUPS, count_attempt, current_group, public, requires
from lama_scorer.server.addresses import join_link, shareable_url
from lama_scorer.server.daily_backups import daily_backups
from lama_scorer.storage.backups import back_up_before
from lama_scorer.storage.database import write_transaction
from lama_scorer.storage.models import Group

from .edits import unchanged, with_etag
from .fields import HouseRulesSchema, Loading, OneField, described, one_of
from .resource import Resource
from .writes import current_attempt, is_dry_run, repeated_response, save_response, writes

blueprint = Resource("group", "The group that the key belongs to")
_UNGUESSABLE_LENGTH = 22


class SignupClosed(Forbidden):
    code = "signup_closed"
    template = N_("Visitors cannot create groups here.")


class GuessableKey(Invalid):
    code = "idempotency_key_too_short"
    template = N_("Here the Idempotency-Key must be random, and %(length)s characters or more.")


class NotConfirmed(Invalid):
    code, field = "not_confirmed", "name"
    template = N_("Type the group’s name to delete it.")


class NewGroup(NamedTuple):
    name: str
    timezone: str | None = None


@dataclass(frozen=True)
class GroupView:
    """A group as the holder of a key sees it."""

    group: Group
    role: Role

    @property
    def house_rules(self) -> Rules:
        return groups.usual_rules(self.group)

    @property
    def keys(self) -> Mapping[Role, str]:
        return keys_of(self.group.id, self.role)

    @property
    def links(self) -> Mapping[Role, str]:
        return {role: join_link(shareable_url(), key) for role, key in self.keys.items()}


class GroupNameSchema(OneField):
    name = fields.String(required=True)


class NewGroupSchema(Loading):
    loads_to: ClassVar[type] = NewGroup

    name = fields.String(required=True)
    timezone = fields.String(metadata={"examples": ["Europe/Oslo"]})


class GroupSettingsSchema(NewGroupSchema):
    loads_to = GroupSettings

    name = fields.String()
    house_rules = fields.Nested(HouseRulesSchema, metadata=described("For the next game"))


class GroupSchema(Schema):
    id = fields.String(required=True, attribute="group.id")
    name = fields.String(required=True, attribute="group.name")
    timezone = fields.String(required=True, attribute="group.timezone")
    house_rules = fields.Nested(HouseRulesSchema, required=True)
    role = one_of(Role, required=True)
    keys = fields.Dict(fields.String(), fields.String(), metadata=described("None stronger"))
    links = fields.Dict(fields.String(), fields.String())


@blueprint.after_request
def _never_stored(response: Response) -> Response:
    response.headers["Cache-Control"] = "no-store"
    return response


@blueprint.post("/groups")
@public
@blueprint.arguments(NewGroupSchema)
@blueprint.response(201, GroupSchema)
def create(new: NewGroup) -> Response:
    """Create a group, on a server that is open to visitors"""
    if not settings().open_signup:
        raise SignupClosed
    attempt = current_attempt(VISITOR)
    # Whoever repeats the request is handed the host key, so its Idempotency-Key must be a secret.
    if attempt and len(request.headers["Idempotency-Key"]) < _UNGUESSABLE_LENGTH:
        raise GuessableKey(length=_UNGUESSABLE_LENGTH)
    with write_transaction(commit=not is_dry_run()):
        if attempt and (repeated := repeated_response(attempt)):
            return repeated
        group = groups.create_group(new.name, new.timezone)
        count_attempt(NEW_GROUPS)
        response = _host_view(group)
        response.status_code = 201
        if attempt:
            save_response(attempt._replace(group_id=group.id), response)
    return response


@blueprint.get("/group")
@requires(Role.VIEWER)
@blueprint.response(200, GroupSchema)
def show() -> tuple[GroupView, dict[str, str]]:
    """Read the group, with the keys and links that the caller may pass on"""
    group, headers = with_etag(current_group())
    return GroupView(group, access.grant().role), headers


@blueprint.patch("/group")
@requires(Role.HOST)
@writes
@blueprint.arguments(GroupSettingsSchema)
@blueprint.response(200, GroupSchema)
def change(changed: GroupSettings) -> tuple[GroupView, dict[str, str]]:
    """Change the group's settings"""
    groups.change_group(unchanged(current_group()), changed)
    group, headers = with_etag(current_group())
    return GroupView(group, Role.HOST), headers


@blueprint.delete("/group")
@requires(Role.HOST)
@writes
@blueprint.arguments(GroupNameSchema)
@blueprint.response(204)
def delete(name: str) -> Response:
    """Delete the group and all that it owns, for good. `name` confirms it"""
    if name_key(name) != name_key(current_group().name):
        raise NotConfirmed
    back_up_before("delete")
    groups.delete_group(access.group_id())
    response = Response(status=204)
    if access.bearer_key() is None and not is_dry_run():
        access.forget(response, access.group_id())
    return response


def _retried_with_the_old_key(view: Callable[..., Response]) -> Callable[..., Response]:
    """Lets a host who missed the answer with the new key fetch it again with the old one."""

    @wraps(view)
    def answer(role: str) -> Response:
        secret = request.headers.get("Idempotency-Key")
        if not (role == Role.HOST and secret and (new := handed_over(access.keys_sent(), secret))):
            return view(role=role)
        _keep_on_phone(new)
        response = _host_view(groups.get_group(new.group_id))
        response.headers["Idempotent-Replayed"] = "true"
        return response

    return answer


@blueprint.post("/group/keys/<any(host, player, viewer):role>")
@_retried_with_the_old_key
@requires(Role.HOST)
@writes
@blueprint.doc(
    parameters=[{"name": "role", "in": "path", "schema": {"enum": [r.value for r in Role]}}]
)
@blueprint.response(200, GroupSchema)
def replace(role: str) -> GroupView:
    """Replace a key, which signs out every phone that used it but the caller's own

    For ten minutes, and until the new host key is first used, a retry with the old one and the
    same Idempotency-Key gets the answer again.
    """
    secret = request.headers.get("Idempotency-Key")
    new = replace_key(access.group_id(), Role(role), secret, access.phone_secret())
    if not is_dry_run():
        after_this_request(_back_up)
        if new.role is Role.HOST:
            _keep_on_phone(new)
    return GroupView(current_group(), Role.HOST)


def _back_up(response: Response) -> Response:
    """Backs up at once, so that no restore from an older backup can revive the replaced key."""
    if daily := daily_backups():
        daily.update()
    return response


def _keep_on_phone(new: Grant) -> None:
    @after_this_request
    def remember(response: Response) -> Response:
        if response.status_code == 200 and access.bearer_key() is None:
            access.remember(response, new)
        return response


def _host_view(group: Group) -> Response:
    return jsonify(GroupSchema().dump(GroupView(group, Role.HOST)))
