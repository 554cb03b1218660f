"""The game from which a visitor has come to the referee, and links that remember it."""

import re
from dataclasses import dataclass
from urllib.parse import urlencode

from flask import request

from lama_scorer.i18n import LANGUAGES
from lama_scorer.scorebook.game_lists import peek
from lama_scorer.scorebook.stored_game import load_game
from lama_scorer.scoring import Rules
from lama_scorer.server.access import held_grants
from lama_scorer.server.guards import IdConverter


@dataclass(frozen=True)
class Visit:
    game_id: str | None = None
    rules: Rules | None = None

    @property
    def kept(self) -> dict[str, str]:
        """The parameters that every link and form passes on."""
        kept = {"game": self.game_id} if self.game_id else {}
        if request.args.get("lang") in LANGUAGES:
            kept["lang"] = request.args["lang"]
        return kept

    def link(self, page: str = "", **parameters: str) -> str:
        path, query = f"/rules/{page}".rstrip("/"), urlencode(self.kept | parameters)
        return f"{path}?{query}" if query else path


def current_visit() -> Visit:
    """A game that this phone may not see is ignored: the rules are open to everyone."""
    game_id = request.args.get("game", "")
    game = peek(game_id) if re.fullmatch(IdConverter.regex, game_id) else None
    if game is None or all(held.group_id != game.group_id for held in held_grants()):
        return Visit()
    return Visit(game_id, load_game(game.group_id, game_id, even_deleted=True).game.rules)
