"""Reading the BG Stats app's JSON export and its `.bgsplay` files."""

from collections.abc import Iterator, Mapping

from lama_scorer.i18n import _
from lama_scorer.scorebook.text import clean_place
from lama_scorer.scoring import Edition

from .dates import Calendar
from .decoding import parse_number
from .errors import MAX_TEXT_LENGTH, BadGame
from .findings import Findings, FoundGame
from .keys import bgg_key, play_key
from .play_logs import (
    LoggedScore,
    Results,
    edition_of,
    identify_by_content,
    is_set,
    play_label,
)

# The app has written many variants, so each field is read by itself, and leniently.
_Object = Mapping[str, object]


def is_bgstats(document: _Object) -> bool:
    return isinstance(document.get("plays"), list) and isinstance(document.get("games"), list)


def read_bgstats(document: _Object, findings: Findings) -> Iterator[FoundGame]:
    log = _Log(document, findings)
    for number, play in enumerate(_objects(document, "plays"), 1):
        game_id = parse_number(play.get("gameRefId"))
        edition = log.editions.get(game_id)
        if edition is None and game_id in log.editions:
            findings.other_games += 1
            continue
        where = play_label(number, _text(play.get("playDate")))
        with findings.one_game(where):
            if edition is None:
                raise BadGame(_("The play refers to a game or player that the file does not list."))
            yield log.read_play(play, where, edition)


class _Log:
    def __init__(self, document: _Object, findings: Findings) -> None:
        self.findings, self.results = findings, Results(findings)
        self.bgg_ids: set[int] = set()
        self.players, self.locations = _by_id(document, "players"), _by_id(document, "locations")
        self.editions = {
            key: edition_of(parse_number(game.get("bggId")), _text(game.get("name")))
            for key, game in _by_id(document, "games").items()
        }
        dates = (_text(play.get("playDate")) for play in _objects(document, "plays"))
        self.calendar = Calendar(findings, dates)

    def read_play(self, play: _Object, where: str, edition: Edition) -> FoundGame:
        if is_set(play.get("ignored")):
            raise BadGame(_("The play is marked to be ignored in statistics."))
        seats = _objects(play, "playerScores")
        if all(parse_number(seat.get("seatOrder")) for seat in seats):
            seats.sort(key=lambda seat: parse_number(seat["seatOrder"]) or 0)
        found = self.results.game(where, edition, list(map(self._logged_score, seats)))
        written_date = _text(play.get("playDate"))
        found.started = self.calendar.read(written_date) if written_date else None
        location = self.locations.get(parse_number(play.get("locationRefId")), {})
        found.location = clean_place(_text(location.get("name")))
        if uuid := _text(play.get("uuid")):
            found.keys.append(play_key(uuid))
        identify_by_content(found, written_date)
        # A play that was copied in the app may carry the id of its original.
        if (bgg_id := parse_number(play.get("bggId")) or 0) > 0 and bgg_id not in self.bgg_ids:
            self.bgg_ids.add(bgg_id)
            found.keys.append(bgg_key(bgg_id))
        return found

    def _logged_score(self, seat: _Object) -> LoggedScore:
        player = self.players.get(parse_number(seat.get("playerRefId")))
        if player is None:
            raise BadGame(_("The play refers to a game or player that the file does not list."))
        name = None if is_set(player.get("isAnonymous")) else _text(player.get("name"))
        score = "" if seat.get("score") is None else str(seat["score"])
        return LoggedScore(name, _text(player["id"]), score, is_set(seat.get("winner")))


def _objects(holder: _Object, name: str) -> list[_Object]:
    items = holder.get(name)
    if not isinstance(items, list):
        return []
    return [item if isinstance(item, dict) else {} for item in items]


def _by_id(document: _Object, name: str) -> dict[int | None, _Object]:
    items = {parse_number(item.get("id")): item for item in _objects(document, name)}
    items.pop(None, None)
    return items


def _text(value: object) -> str:
    return " ".join(str(value)[:MAX_TEXT_LENGTH].split()) if isinstance(value, str | int) else ""
