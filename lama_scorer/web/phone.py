"""What a phone remembers: its groups' keys, which of them is open, and its language."""

import re
from urllib.parse import parse_qsl, urlencode, urlsplit

from flask import (
    Blueprint,
    Response,
    current_app,
    g,
    has_request_context,
    make_response,
    redirect,
    request,
    url_for,
)

from lama_scorer.errors import NotFound, Unauthorized
from lama_scorer.i18n import LANGUAGE_COOKIE, LANGUAGES, N_
from lama_scorer.scorebook.game_lists import peek
from lama_scorer.scorebook.keys import Role, grants_for
from lama_scorer.server import access
from lama_scorer.server.access import WRONG_KEYS, count_attempt, public, requires

blueprint = Blueprint("phone", __name__)

# Chats and mails add punctuation to a link, and people paste the words around it.
_LINK = re.compile(r"/join/(?P<key>[\w-]+)|^\W*?(?P<bare>[\w-]{20,64})\W*$", re.ASCII)
_GAME = re.compile(r"[?&]game=([0-9a-f]{1,32})")
# Only Invite makes links that name a game, or that say so.
_INVITATION = re.compile(r"[?&](game=|invited)")
_INVITED_COOKIE = "lama_invited"
_SAME_FOR_ALL_GROUPS = (
    "/api/docs",
    "/join",
    "/language",
    "/manifest",
    "/offline",
    "/pocket",
    "/service-worker",
    "/static/",
)


class NotALink(Unauthorized):
    code = "not_a_link"
    template = N_("That is not a link to a group. Copy the whole link, which has “/join/” in it.")


@blueprint.get("/join/<path:key>")
@public
def join(key: str) -> Response:
    return _open_link(f"/join/{key}?{urlencode(request.args)}")


@blueprint.post("/join")
@public
def paste_link() -> Response:
    """Opens a pasted link, as an app on the home screen has no address bar."""
    return _open_link(request.form.get("link", "").strip(), request.form.get("game", ""))


@blueprint.post("/groups/<group_id>/switch")
@requires(Role.VIEWER)
def switch_group(group_id: str) -> Response:
    chosen = next((key for key in access.presented_grants() if key.group_id == group_id), None)
    if chosen is None:
        raise NotFound
    response = _redirect(url_for("home.index", group=None))
    access.remember(response, chosen)
    return response


@blueprint.post("/forget")
@requires(Role.VIEWER)
def forget_group() -> Response:
    response = _redirect(url_for("home.index", group=None))
    access.forget(response, request.form.get("group"))
    return response


@blueprint.post("/language")
@public
def choose_language() -> Response:
    back = request.form.get("back", "")
    is_own_page = back.startswith("/") and back[1:2] not in ("/", "\\") and back.isprintable()
    page = urlsplit(back if is_own_page else url_for("home.index"))
    query = [(name, value) for name, value in parse_qsl(page.query) if name != "lang"]
    response = _redirect(page._replace(query=urlencode(query)).geturl())
    if (chosen := request.form.get("language", "")) in LANGUAGES:
        access.set_lasting_cookie(response, LANGUAGE_COOKIE, chosen)
    return response


@blueprint.app_url_defaults
def name_the_group(endpoint: str, values: dict[str, object]) -> None:
    """A page's links stay with its group, whichever group another tab has switched to."""
    if has_request_context() and g.get("grant") and access.bearer_key() is None:
        rule = next(current_app.url_map.iter_rules(endpoint))
        if "game_id" not in values and not rule.rule.startswith(_SAME_FOR_ALL_GROUPS):
            values.setdefault(access.GROUP_PARAMETER, g.grant.group_id)


@blueprint.after_app_request
def renew_key_ring(response: Response) -> Response:
    """Renews the key ring for a year with each page view, and makes that page's group current."""
    if request.path.startswith("/join/"):
        # Under "no-referrer" the error page's form would not name its origin, and be refused.
        policy = "no-referrer" if response.status_code == 303 else "strict-origin"
        response.headers.update({"Cache-Control": "no-store", "Referrer-Policy": policy})
    is_page = response.status_code == 200 and response.mimetype == "text/html"
    if is_page and g.get("grant") and access.bearer_key() is None:
        access.remember(response, g.grant, keep_dead=True)
    return response


def came_by_invite() -> bool:
    return request.cookies.get(_INVITED_COOKIE) == access.group_id()


def _open_link(link: str, game: str = "") -> Response:
    if not (found := _LINK.search(link)):
        raise NotALink
    grants = grants_for([found["key"] or found["bare"]])
    if not grants:
        count_attempt(WRONG_KEYS)
        raise access.KeyInvalid
    named = _GAME.search(f"{link}?game={game}")
    if named and (found_game := peek(named[1])) and found_game.group_id == grants[0].group_id:
        page = url_for("game_pages.show", game_id=named[1])
    else:
        page = url_for("group_pages.host_link" if "new" in request.args else "home.index")
    response = _redirect(page)
    access.remember(response, grants[0])
    if _INVITATION.search(link):
        access.set_lasting_cookie(response, _INVITED_COOKIE, grants[0].group_id)
    return response


def _redirect(path: str) -> Response:
    return make_response(redirect(path, 303))
