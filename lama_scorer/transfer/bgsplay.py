"""Writing for the BG Stats app: `.bgsplay` files, and the link that hands over one game."""

import json
from collections.abc import Iterable
from urllib.parse import quote
from zoneinfo import ZoneInfo

from lama_scorer.errors import Conflict
from lama_scorer.i18n import N_
from lama_scorer.scorebook.groups import get_group
from lama_scorer.scorebook.identity import uuid_of
from lama_scorer.scorebook.stored_game import StoredGame
from lama_scorer.scoring import Edition, Standing, Status
from lama_scorer.storage.columns import now
from lama_scorer.storage.models import Group

from .keys import bgg_play_id, play_uuid
from .play_logs import listing_of

_CREATE_PLAY = "https://app.bgstatsapp.com/createPlay.html?data="
_SOURCE = "lama-scorer"
_TIME = "%Y-%m-%d %H:%M:%S"
_UNKNOWN_LENGTH = 0
_LOWEST_WINS = {"highestWins": False, "noPoints": False}


class NoResult(Conflict):
    code = "game_not_finished"
    template = N_("Only a finished game can be sent to BG Stats.")


def bgstats_link(stored: StoredGame) -> str:
    if stored.outcome.status is not Status.FINISHED:
        raise NoResult
    row, names = stored.row, stored.names
    listing, zone = (
        listing_of(stored.game.rules.edition),
        ZoneInfo(get_group(row.group_id).timezone),
    )
    play = {
        "sourceName": _SOURCE,
        "sourcePlayId": row.id,
        # Documented as UTC, but reported to be shown as it stands, which would shift the date.
        "playDate": row.started_at.astimezone(zone).strftime(_TIME),
        "durationMin": stored.minutes or _UNKNOWN_LENGTH,
        "location": row.location or "",
        "game": {
            **({"bggId": listing.bgg_id} if listing.bgg_id else {}),
            "name": listing.name,
            "sourceGameId": row.edition,
            **_LOWEST_WINS,
        },
        "players": [
            {"name": names[standing.player], "sourcePlayerId": standing.player}
            | ({} if standing.total is None else {"score": standing.total})
            | _placing(standing)
            for standing in _ranked(stored)
        ],
    }
    return _CREATE_PLAY + quote(json.dumps(play, separators=(",", ":")), safe="")


def write_bgsplay(group: Group, games: Iterable[StoredGame]) -> bytes:
    # Integer ids hold within one file, and are handed out as things are met.
    editions: dict[Edition, int] = {}
    players: dict[str, int] = {}
    places: dict[str, int] = {}
    names: dict[str, str] = {}
    zone, plays = ZoneInfo(group.timezone), []
    stamp = {"modificationDate": now().astimezone(zone).strftime(_TIME)}
    for stored in (stored for stored in games if stored.outcome.status is Status.FINISHED):
        row = stored.row
        names.update(stored.names)
        play = {
            "uuid": play_uuid(row.id, row.source_key),
            "gameRefId": editions.setdefault(stored.game.rules.edition, len(editions) + 1),
            "playDate": row.started_at.astimezone(zone).strftime(_TIME),
            "durationMin": stored.minutes or _UNKNOWN_LENGTH,
            "rounds": row.round_count,
            "ignored": False,
            "manualWinner": any(standing.total is None for standing in _ranked(stored)),
            "scoringSetting": 0,
            "playerScores": [
                _player_score(standing, seat, players.setdefault(standing.player, len(players) + 1))
                for seat, standing in enumerate(_ranked(stored), 1)
            ],
        }
        if bgg_id := bgg_play_id(row.source_key):
            play["bggId"] = bgg_id
        if row.location:
            play["locationRefId"] = places.setdefault(row.location, len(places) + 1)
        plays.append(play | stamp)
    document = {
        "about": "Plays from lama-scorer, for the BG Stats app.",
        "games": [_game(edition, number) | stamp for edition, number in editions.items()],
        "players": [
            {"id": number, "uuid": uuid_of(key), "name": names[key], "isAnonymous": False} | stamp
            for key, number in players.items()
        ],
        "locations": [
            {"id": number, "uuid": uuid_of(f"{group.id} {name}"), "name": name} | stamp
            for name, number in places.items()
        ],
        "plays": plays,
        # The app expects a sender, and a group has none: its first player stands in.
        "userInfo": {"meRefId": 1} if players else {},
    }
    return json.dumps(document, ensure_ascii=False, separators=(",", ":")).encode()


def _game(edition: Edition, number: int) -> dict[str, object]:
    listing = listing_of(edition)
    names = {"id": number, "uuid": uuid_of(listing.name), "name": listing.name}
    return (
        names
        | {"bggId": listing.bgg_id or 0, "cooperative": False, "usesTeams": False}
        | _LOWEST_WINS
    )


def _player_score(standing: Standing, seat: int, player_number: int) -> dict[str, object]:
    score = None if standing.total is None else str(standing.total)
    return {"playerRefId": player_number, "score": score, "seatOrder": seat} | _placing(standing)


def _placing(standing: Standing) -> dict[str, object]:
    """Who began is not recorded."""
    return {"rank": standing.rank, "winner": standing.rank == 1, "startPlayer": False}


def _ranked(stored: StoredGame) -> list[Standing]:
    """Without those who left, whose low totals would otherwise win in the app."""
    return [standing for standing in stored.outcome.standings if standing.rank is not None]
