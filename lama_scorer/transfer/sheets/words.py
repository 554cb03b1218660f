"""The words that head a sheet's columns and rows, in English, Norwegian and German."""

import re
from enum import Enum

from lama_scorer.scoring import CLASSIC, DICE, EDITIONS, PARTY, Edition


class Heading(Enum):
    ROUND = (
        "round, rounds, rnd, round no, round number, hand, deal, "
        "runde, runde nr, runder, runden, omgang, hånd, durchgang"
    )
    GAME = "game, game no, game number, game id, spill, spill nr, parti, spiel, spiel nr, partie"
    DATE = "date, dato, datum, night, kveld, abend, played, played on"
    TIME = "time, tid, klokke, klokken, klokkeslett, zeit, uhrzeit"
    EDITION = "edition, variant, version, utgave, versjon, ausgabe, variante"
    LOCATION = "location, place, venue, where, sted, hvor, ort, spielort, wo"
    PLAYER = "player, players, name, names, spiller, spillere, navn, spieler, spielerin, namen"
    SUM = "total, totals, sum, totalt, sum totalt, til sammen, summe, gesamt, insgesamt, endstand"
    COUNTER = "#, no, nr, id"
    # Columns and rows that people add, and that hold no hands.
    ASIDE = (
        "note, notes, comment, comments, remarks, winner, winners, dealer, starter, rank, average, "
        "notat, notater, kommentar, kommentarer, merknad, vinner, giver, plass, plassering, snitt, "
        "notiz, notizen, bemerkung, anmerkung, sieger, gewinner, geber, platz, rang, schnitt"
    )


_HEADINGS = {word: heading for heading in Heading for word in heading.value.split(", ")}
_ROUND_NUMBER = re.compile(
    r"(?:r|rd|rnd|round|runde|omgang|#)?[. _]*(\d{1,6})(?:[.,]0*)?(?: runde)?"
)
_GAME_CAPTION = re.compile(r"(?:game|spill|parti|spiel|partie) ?#?\d+\b.*")
_EDITION_WORDS = {
    **EDITIONS,
    **dict.fromkeys(("", "klassisk", "klassisch", "klassik", "original", "standard"), CLASSIC),
    **dict.fromkeys(("fest",), PARTY),
    **dict.fromkeys(("terning", "terninger", "würfel", "würfelspiel", "wuerfel"), DICE),
}


def heading_of(text: str) -> Heading | None:
    return _HEADINGS.get(text.casefold().replace("_", " ").rstrip(".:# ") or text)


def round_number(text: str) -> int | None:
    found = _ROUND_NUMBER.fullmatch(text.casefold().rstrip(":"))
    return int(found[1]) if found else None


def is_game_caption(text: str) -> bool:
    return _GAME_CAPTION.fullmatch(text.casefold()) is not None


def edition_named(text: str) -> Edition | None:
    """Reads "Party" as well as "L.A.M.A. Party Edition"."""
    name = re.sub(r"^l?lama|edition$|[\W_]", "", re.sub(r"[\W_]", "", text.casefold()))
    return _EDITION_WORDS.get(name)
