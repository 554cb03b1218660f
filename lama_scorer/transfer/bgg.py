"""Reading BoardGameGeek's plays XML."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element, TreeBuilder

from lama_scorer.i18n import _
from lama_scorer.scorebook.text import clean_place
from lama_scorer.scoring import Edition

from .dates import Calendar
from .decoding import TOO_MANY_ITEMS, UNKNOWN_FORMAT, parse_number, parse_xml
from .errors import MAX_XML_ATTRIBUTES, MAX_XML_TAGS, BadGame, OverTheLimit, UnreadableFile
from .findings import Findings, FoundGame
from .keys import bgg_key
from .play_logs import (
    LoggedScore,
    Results,
    edition_of,
    identify_by_content,
    is_set,
    play_label,
)

_NO_DATE = "0000-00-00"
_PAGE_START = re.compile(r"<(?:\w+:)?plays[\s/>]")
_DECLARATION = re.compile(r"<\?xml\s[^<>]*>")


def read_bgg(text: str, findings: Findings) -> Iterator[FoundGame]:
    pages = _pages(text)
    _warn_of_missing_pages(pages, findings)
    plays = [play for page in pages for play in page.iterfind("play")]
    results = Results(findings)
    calendar = Calendar(findings, (play.get("date", "") for play in plays))
    for number, play in enumerate(plays, 1):
        item = play.find("item")
        listing = {} if item is None else item.attrib
        edition = edition_of(parse_number(listing.get("objectid")), listing.get("name", ""))
        if edition is None:
            findings.other_games += 1
            continue
        where = play_label(parse_number(play.get("id")) or number, play.get("date", ""))
        with findings.one_game(where):
            yield _read_play(play, where, edition, calendar, results)


def _pages(text: str) -> list[Element]:
    """People paste the pages of a log one after another, so all are put under one root."""
    text = _DECLARATION.sub("", text)
    first = _PAGE_START.search(text)
    if first is None:
        raise UnreadableFile(UNKNOWN_FORMAT)
    prologue, pages = text[: first.start()], text[first.start() :]
    if pages.count("<") > MAX_XML_TAGS or pages.count("=") > MAX_XML_ATTRIBUTES:
        raise OverTheLimit(TOO_MANY_ITEMS)
    tree = TreeBuilder()
    parse_xml(f"{prologue}<pages>{pages}</pages>".encode(), tree.start, tree.end)
    return tree.close().findall("plays")


def _warn_of_missing_pages(pages: list[Element], findings: Findings) -> None:
    totals: dict[str, int] = {}
    present: dict[str, set[object]] = {}
    for page in pages:
        owner = page.get("username", "")
        totals[owner] = max(totals.get(owner, 0), parse_number(page.get("total")) or 0)
        plays = (play.get("id") or play for play in page.iterfind("play"))
        present.setdefault(owner, set()).update(plays)
    for owner, total in totals.items():
        if len(present[owner]) < total:
            reason = _(
                "The file holds only %(count)s of the log’s %(total)s plays. A log comes in pages "
                "of 100: import the other pages too.",
                count=len(present[owner]),
                total=total,
            )
            findings.warn("BoardGameGeek", reason)


def _read_play(
    play: Element, where: str, edition: Edition, calendar: Calendar, results: Results
) -> FoundGame:
    if is_set(play.get("incomplete")):
        raise BadGame(_("The play is marked as incomplete."))
    scores = [_logged_score(player) for player in play.iterfind("players/player")]
    found = results.game(where, edition, scores)
    written_date = play.get("date", "").strip().replace(_NO_DATE, "")
    found.started = calendar.read(written_date) if written_date else None
    found.location = clean_place(" ".join(play.get("location", "").split()))
    if (play_id := parse_number(play.get("id")) or 0) > 0:
        found.keys = [bgg_key(play_id)]
    identify_by_content(found, written_date)
    if (quantity := parse_number(play.get("quantity")) or 1) > 1:
        warning = _(
            "It is logged as %(count)s plays with one result, and counts once.", count=quantity
        )
        found.warnings.append(warning)
    if is_set(play.get("nowinstats")):
        found.warnings.append(_("The log leaves this play out of its statistics. Here it counts."))
    return found


def _logged_score(player: Element) -> LoggedScore:
    account = player.get("username", "").strip()
    name = " ".join(player.get("name", "").split()) or account
    is_anonymous = name.casefold() in ("", "anonymous player")
    return LoggedScore(
        None if is_anonymous else name,
        "" if is_anonymous else f"{name} {account}",
        player.get("score", ""),
        is_set(player.get("win")),
    )
