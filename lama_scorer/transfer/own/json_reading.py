"""Reading the JSON export back."""

from collections.abc import Iterator, Mapping
from zoneinfo import ZoneInfo

from marshmallow import ValidationError

from lama_scorer.errors import Invalid
from lama_scorer.i18n import N_, _, describe
from lama_scorer.scorebook.clock import NOON, night_of
from lama_scorer.scorebook.identity import own_key
from lama_scorer.scorebook.limits import MAX_TOTAL
from lama_scorer.scoring import Game
from lama_scorer.storage.formats import Misplaced, Written, read_game

from ..errors import BadGame, UnreadableFile, excerpt
from ..findings import ExportedGroup, Findings, FoundGame, Past
from ..keys import MAX_KEYS, stored_keys
from .json_schemas import ExportedGameSchema, HeadSchema
from .json_writing import FORMAT, VERSION

_DAMAGED = N_("The export is damaged. %(reason)s")
_PARTS = {
    "group": N_("Group settings"),
    "players": N_("Players"),
    "former_ids": N_("Players"),
    "nights": N_("Nights"),
    "seasons": N_("Seasons"),
    "house_rulings": N_("House rulings"),
    "changes": N_("Changes"),
}


def is_own_json(document: Mapping[str, object]) -> bool:
    return document.get("format") == FORMAT


def read_json(document: Mapping[str, object], findings: Findings) -> Iterator[FoundGame]:
    version, games = document.get("version"), document.get("games")
    if isinstance(version, int) and version > VERSION:
        raise UnreadableFile(
            N_("This export comes from a newer release of lama-scorer. Upgrade to import it.")
        )
    if version != VERSION or not isinstance(games, list):
        raise UnreadableFile(_DAMAGED, reason=_("Something is missing or out of order."))
    findings.check_count(max(len(part) for part in document.values() if isinstance(part, list)))
    findings.group = group = _read_head(document)
    former_names = sum(len(player.former_names) for player in group.players.values())
    findings.check_player_count(max(former_names, len(group.former_ids)))
    for key, player in group.players.items():
        findings.add_player(key, player)
    schema = ExportedGameSchema()
    for number, written in enumerate(games, 1):
        where = _("Game %(number)s", number=number)
        with findings.one_game(where):
            try:
                game, checked = read_game(written), schema.load(written)
            except (KeyError, ValueError, ValidationError) as error:
                raise BadGame(_(_DAMAGED, reason=_fault(written, error))) from error
            yield _found_game(game, checked, where, group, findings)


def _read_head(document: Mapping[str, object]) -> ExportedGroup:
    try:
        group: ExportedGroup = HeadSchema().load(document)
    except (Misplaced, ValidationError) as error:
        raise UnreadableFile(_DAMAGED, reason=_fault(document, error)) from error
    except Invalid as refusal:
        raise UnreadableFile(_DAMAGED, reason=describe(refusal)) from refusal
    return group


def _found_game(
    game: Game, checked: Written, where: str, group: ExportedGroup, findings: Findings
) -> FoundGame:
    started, event_ids = checked["started_at"], [event.id for event in game.events if event.id]
    totals = game.result.totals.values() if game.result else ()
    if len(set(event_ids)) < len(event_ids) or max(totals, default=0) > MAX_TOTAL:
        raise BadGame(_(_DAMAGED, reason=_("Something is missing or out of order.")))
    if not group.players.keys() >= set(game.players):
        raise BadGame(_("The play refers to a game or player that the file does not list."))
    # The first release had no such mark, and gave noon to an imported game with only a date.
    is_noon = started.astimezone(ZoneInfo(group.timezone)).time() == NOON
    date_only = checked.get("date_only", is_noon and bool(checked["known_as"]))
    past = {name: checked[name] for name in Past._fields if name in checked}
    is_numbered = event_ids == list(range(2, len(event_ids) + 2))
    is_an_old_phones = is_numbered and not checked["changes"] and not game.ending_id
    return FoundGame(
        where,
        findings.check(game),
        night_of(started, group.timezone) if date_only else started,
        [*stored_keys(" ".join(checked["known_as"]))[-MAX_KEYS:], own_key(checked["id"])],
        checked["location"],
        past=Past(**past, has_made_up_ids=is_an_old_phones),
    )


def _fault(written: object, error: Exception) -> str:
    """The first fault, by the part that it lies in and the value that stands there."""
    part = None
    if isinstance(error, ValidationError):
        messages: object = error.messages
        part = _PARTS.get(next(iter(error.messages)))
        while isinstance(messages, dict) and isinstance(written, dict | list):
            step, messages = next(iter(messages.items()))
            written = (written if isinstance(written, dict) else dict(enumerate(written))).get(step)
    elif isinstance(error, Misplaced):
        (written,) = error.args
    reason = _("“%(text)s” does not belong there.", text=excerpt(written))
    if written is None or isinstance(written, dict | list):
        reason = _("Something is missing or out of order.")
    return f"{_(part)}: {reason}" if part else reason
