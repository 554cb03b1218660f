"""A game's ETag is "<version>.<updates>". Polls compare all of it, `If-Match` only the version."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from flask import Response, request, url_for

from lama_scorer.errors import Stale
from lama_scorer.scorebook.game_lists import GameMark
from lama_scorer.scorebook.stored_game import StoredGame, load_game
from lama_scorer.server.access import group_id
from lama_scorer.storage.models import GameRow

View = Callable[..., Response]
Tagged = tuple[StoredGame, int, dict[str, str]]


def etag_of(game: GameRow | GameMark) -> str:
    return f'"{game.version}.{game.update_count}"'


def is_known_to_client(game: GameMark) -> bool:
    return request.if_none_match.contains_weak(etag_of(game).strip('"'))


def tagged(game: StoredGame, *, is_new: bool = False) -> Tagged:
    """The answer with its status and headers, for a view that `changes_game` does not wrap."""
    headers = {"ETag": etag_of(game.row)}
    if is_new:
        return game, 201, headers | {"Location": url_for("games.show", game_id=game.id)}
    return game, 200, headers


def changes_game(view: View, *, even_deleted: bool = False) -> View:
    """Hands the view the `game` in its address, unless `If-Match` is stale, and tags the answer."""

    @wraps(view)
    def with_game(game_id: str, **path: Any) -> Response:
        game = load_game(group_id(), game_id, even_deleted=even_deleted)
        if "If-Match" in request.headers and not request.if_match.star_tag:
            # Weak tags count: a proxy that compresses marks ours as weak.
            tags = request.if_match.as_set(include_weak=True)
            if str(game.row.version) not in {tag.partition(".")[0] for tag in tags}:
                raise Stale
        response = view(game=game, **path)
        response.headers.setdefault("ETag", etag_of(game.row))
        return response

    return with_game


def changes_deleted_game(view: View) -> View:
    return changes_game(view, even_deleted=True)
