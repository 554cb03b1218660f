"""The pages of a group: inviting, the menu, and the host's settings."""

import segno
from flask import Blueprint, Response, make_response, redirect, render_template, request, url_for
from markupsafe import Markup

from lama_scorer.config import settings
from lama_scorer.scorebook.clock import timezone_names
from lama_scorer.scorebook.game_lists import GameFilter, list_games
from lama_scorer.scorebook.keys import Role, keys_of
from lama_scorer.scorebook.stored_game import load_game
from lama_scorer.server import access
from lama_scorer.server.access import public, requires
from lama_scorer.server.addresses import is_reachable_by_others, join_link, shareable_url
from lama_scorer.server.daily_backups import backup_status

blueprint = Blueprint("group_pages", __name__)
_DELETED_PER_PAGE = 10
_NEVER_STORED = {"Cache-Control": "no-store"}


@blueprint.get("/invite")
@blueprint.get("/games/<game_id>/invite")
@requires(Role.VIEWER)
def invite(game_id: str | None = None) -> tuple[str, dict[str, str]]:
    if game_id:
        load_game(access.group_id(), game_id)
    keys = keys_of(access.group_id(), access.grant().role)
    may_score = Role.PLAYER in keys
    role = Role.PLAYER if may_score and "watch" not in request.args else Role.VIEWER
    link = join_link(shareable_url(), keys[role], game_id)
    if role is Role.PLAYER and not game_id:
        link += "?invited"
    code = segno.make(link, error="M").svg_inline(omitsize=True, border=3, light="#fff")
    page = render_template(
        "invite.html",
        game_id=game_id,
        role=role,
        may_score=may_score,
        link=link,
        code=Markup(code),
        is_reachable=is_reachable_by_others(),
    )
    return page, _NEVER_STORED


@blueprint.get("/more")
@public
def more() -> str:
    roles = {grant.group_id: grant.role for grant in access.presented_grants()}
    return render_template("more.html", roles=roles, open_signup=settings().open_signup)


@blueprint.get("/host-link")
@requires(Role.HOST)
def host_link() -> tuple[str, dict[str, str]]:
    link = join_link(shareable_url(), access.grant().key)
    return render_template("host_link.html", group=access.current_group(), link=link), _NEVER_STORED


@blueprint.get("/settings")
@requires(Role.HOST)
def group_settings() -> Response:
    if access.grant().key not in access.keys_sent():
        # This phone replaced the host link and missed the answer, so it has not seen the new link.
        return make_response(redirect(url_for(".host_link"), 303))
    group = access.current_group()
    deleted = list_games(
        group.id, GameFilter(deleted=True), _DELETED_PER_PAGE, request.args.get("cursor")
    )
    page = render_template(
        "settings.html",
        group=group,
        timezones=sorted(timezone_names()),
        links={role: join_link(shareable_url(), key) for role, key in keys_of(group.id).items()},
        deleted=deleted,
        backups=backup_status(),
    )
    response = make_response(page, _NEVER_STORED)
    access.give_phone_a_secret(response)
    return response
