"""Reading BoardGameGeek's plays XML."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from defusedxml import DefusedXmlException, ElementTree

from lama_scorer.i18n import _
from lama_scorer.scorebook.text import clean_place
from lama_scorer.scoring import Edition

from .dates import Calendar
from .decoding import UNKNOWN_FORMAT, check_xml
from .errors import BadGame, UnreadableFile
from .findings import Findings, FoundGame
from .identity import bgg_key
from .play_logs import (
    LoggedScore,
    edition_of,
    identify_by_content,
    is_set,
    logged_game,
    play_label,
    whole,
)

_NO_DATE = "0000-00-00"


def read_bgg(text: str, findings: Findings) -> Iterator[FoundGame]:
    plays = _root(text).findall("{*}play")
    calendar = Calendar(findings, (play.get("date", "") for play in plays))
    for number, play in enumerate(plays, 1):
        item = play.find("{*}item")
        listing = {} if item is None else item.attrib
        edition = edition_of(whole(listing.get("objectid")), listing.get("name", ""))
        if edition is None:
            findings.other_games += 1
            continue
        where = play_label(whole(play.get("id")) or number, play.get("date", ""))
        with findings.one_game(where):
            yield _read_play(play, where, edition, calendar, findings)


def _root(text: str) -> Element:
    check_xml(text)
    try:
        root: Element = ElementTree.fromstring(text)
    except (DefusedXmlException, ElementTree.ParseError) as error:
        raise UnreadableFile(UNKNOWN_FORMAT) from error
    if root.tag.rpartition("}")[2] != "plays":
        raise UnreadableFile(UNKNOWN_FORMAT)
    return root


def _read_play(
    play: Element, where: str, edition: Edition, calendar: Calendar, findings: Findings
) -> FoundGame:
    if is_set(play.get("incomplete")):
        raise BadGame(_("The play is marked as incomplete."))
    scores = [_logged_score(player) for player in play.iterfind("{*}players/{*}player")]
    found = logged_game(where, edition, scores, findings)
    written_date = play.get("date", "").strip().replace(_NO_DATE, "")
    found.started = calendar.read(written_date) if written_date else None
    found.location = clean_place(" ".join(play.get("location", "").split()))
    if play_id := whole(play.get("id")):
        found.keys = [bgg_key(play_id)]
    identify_by_content(found, written_date, findings)
    if (quantity := whole(play.get("quantity")) or 1) > 1:
        warning = _(
            "It is logged as %(count)s plays with one result, and counts once.", count=quantity
        )
        found.warnings.append(warning)
    if is_set(play.get("nowinstats")):
        found.warnings.append(_("The log leaves this play out of its statistics. Here it counts."))
    return found


def _logged_score(player: Element) -> LoggedScore:
    name = " ".join(player.get("name", "").split()) or player.get("username", "").strip()
    is_anonymous = name.casefold() in ("", "anonymous player")
    return LoggedScore(
        None if is_anonymous else name, player.get("score", ""), is_set(player.get("win"))
    )
