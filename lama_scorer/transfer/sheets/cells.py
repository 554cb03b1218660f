"""What one cell says: a hand, a heading, the number of a round or game, or a name."""

import re
from collections.abc import Container
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from lama_scorer.scorebook.text import name_key
from lama_scorer.scoring import CLASSIC, EDITIONS, NUMBERS, PARTY, Card, Edition, Hand, ScoringError

from ..dates import dates_in, is_date, is_filler
from ..decoding import parse_number, with_plain_minus
from ..questions import ColumnRole as Role

# The usual headings in English, Norwegian and German. Any other word over numbers is asked about.
_HEADINGS = {
    Role.ROUND: "round rnd rd hand deal runde omgang hånd giv durchgang spielrunde",
    Role.GAME: "game match spill spel parti kamp spiel partie",
    Role.DATE: "date night when timestamp dato kveld når datum abend wann",
    Role.TIME: "time tid kl klokka klokkeslett zeit uhrzeit",
    Role.EDITION: "edition variant version utgave versjon ausgabe variante",
    Role.LOCATION: "location place venue where sted hvor ort wo",
    Role.NAME: "player players name names who spiller spillere navn hvem spieler namen wer",
    Role.POINTS: "points pts score scores cards poeng minuspoeng kort "
    "punkte pkt minuspunkte karten",
    Role.TOTAL: "total totals tot sum subtotal final result running cumulative = σ ∑ "
    "totalt sammenlagt resultat delsum summe gesamt ergebnis endstand stand zwischenstand",
    Role.IGNORE: "# no nr num number id rounds runder runden winner vinner sieger gewinner "
    "notes comment kommentar minutes minutter minuten",
}
_ROLE_OF_WORD = {word: role for role, words in _HEADINGS.items() for word in words.split()}
_EDITION_WORDS = {
    "classic": "klassisk klassisch original standard normal vanlig",
    "party": "fest",
    "dice": "terning terninger terningspill würfel würfelspiel",
}
_EDITIONS = {"": CLASSIC, **EDITIONS} | {
    word: EDITIONS[edition] for edition, words in _EDITION_WORDS.items() for word in words.split()
}
_OUT = {"out", "went out", "ut", "ute", "gikk ut", "raus", "aus", "fertig"}
_STROKES = {"", "-", "--", "x", "×", "/", "n/a"}
_WORD = re.compile(r"[^\W\d_]+|\d+|[#=∑]")
_LAMA = re.compile(r"\b(?:l\.? ?)?l\.? ?a\.? ?m\.? ?a(?! ?land)\.?[ :-]*(\w*)")
# People add a unit or a remark to a number, or a star for the winner.
_DECORATION = re.compile(
    r"^['=*]+|(?<=\d) ?(?:[*!🏆👑⭐✓]+|\(\D*\)|p|pts?\.?|points|poeng|punkte)$"
)
_WITH_TOTAL = re.compile(r"(.+?) ?\((\d+)\)")
_PINK_LAMA = re.compile(r"\b(?:pink|pinkes|rosa|p)\b(?: l?lama)?")
_cached = lru_cache(maxsize=4096)


class Entry(NamedTuple):
    """A hand without its player."""

    cards: tuple[Card, ...] | None = None
    points: int | None = None
    return_token: int | None = None

    def of(self, player: str) -> Hand:
        return Hand(player, self.cards, self.points, self.return_token)


OUT_WITH_BEST_TOKEN, OUT_WITHOUT_TOKEN = Entry(()), Entry((), return_token=0)


@_cached
def number_in(text: str) -> int | None:
    """A score has at most three digits, which keeps years and Excel's day numbers out."""
    number = parse_number(_DECORATION.sub("", text.casefold()))
    return number if number is not None and abs(number) < 1000 else None


@_cached
def is_blank(text: str) -> bool:
    return with_plain_minus(text.casefold()) in _STROKES


@_cached
def hand_and_total(text: str) -> tuple[str, str]:
    """The two parts of `9 (21)`. Most cells have only the first, as has `0 (-10)`."""
    text = re.sub(r"^(?:0|\D+) ?\((-\d+)\)$", r"\1", text)
    found = _WITH_TOTAL.fullmatch(text)
    return (found[1], found[2]) if found else (text, "")


@_cached
def entries_in(written: str) -> tuple[Entry, ...]:
    """Empty if the text is no hand. Two entries, cards and then a sum, where these differ: 5+5."""
    text, number = written.casefold(), number_in(written)
    if text in _OUT or number == 0:
        return (OUT_WITH_BEST_TOKEN,)
    if number is not None:
        return (Entry(points=number) if number > 0 else Entry((), return_token=-number),)
    cards = _cards(text)
    if not re.fullmatch(r"=?[0-9]{1,3}(?: ?\+ ?[0-9]{1,3})+", text):
        return (Entry(cards),) if cards else ()
    as_sum = Entry(points=parse_number(text.removeprefix("="), allow_sum=True))
    if not cards:
        return (as_sum,)
    return (Entry(cards),) if len(set(cards)) == len(cards) else (Entry(cards), as_sum)


def _cards(text: str) -> tuple[Card, ...] | None:
    words = re.findall(r"[^\s,;+]+", _PINK_LAMA.sub(Card.PINK, text))
    if len(words) == 1 and "l" in text and set(words[0]) <= {*NUMBERS, "l"}:
        words = list(words[0])  # as in 35L
    with suppress(ScoringError):  # Party has every card. The game's own edition is checked later.
        return tuple(Card.LAMA if word == "10" else PARTY.read_card(word) for word in words)
    return None


@_cached
def is_score(text: str) -> bool:
    """Whether the cell is meant as a score, even a mistyped one. `L` alone may be a name."""
    if entries_in(hand_and_total(text)[0]):
        return any(map(str.isdigit, text))
    is_figures = re.fullmatch(r"[-\d?][-\d?.,+ ]*", text) and not re.search(r"\d{4}", text)
    return bool(is_figures) and not is_blank(text) and not is_date(text)


@_cached
def heading_role(text: str) -> Role | None:
    """Also of "Game no." and "Kari total", but not of "Kari points" or "Round 2"."""
    words = _WORD.findall(text.casefold())
    roles = [_ROLE_OF_WORD.get(word) for word in words]
    if Role.TOTAL in roles and len(words) <= 3:
        return Role.TOTAL
    if roles[:1] == [Role.POINTS] and words[-1].isdigit():
        return Role.POINTS
    if not roles or None in roles:
        return None
    # In "Game date" and "Round score" the last word says what the column holds.
    return next((role for role in reversed(roles) if role is not Role.IGNORE), Role.IGNORE)


def without_unit(text: str) -> str:
    """The player in a heading such as "Kari (points)" or "kari_score"."""
    found = re.fullmatch(r"(.+?)[ _(]+(\w+)\)?", text)
    has_unit = found and _ROLE_OF_WORD.get(found[2].casefold()) is Role.POINTS
    return found[1] if found and has_unit and not heading_role(text) else text.removesuffix(":")


@_cached
def label_number(text: str, counted: Role) -> int | None:
    """Of "2", "R2", "Round 2" and "2. Runde". The word, if there is one, must be `counted`."""
    words = _WORD.findall(re.sub(r"[.,]0+$", "", text.casefold()))
    numbers = [word for word in words if word.isdecimal()]
    fillers = {counted[0], "st", "nd", "rd", "th", "#", "no", "nr", *numbers}
    is_counted = all(word in fillers or _ROLE_OF_WORD.get(word) is counted for word in words)
    if len(numbers) != 1 or len(numbers[0]) > 9 or not is_counted or text.startswith("-"):
        return None
    return int(numbers[0])


def numbers_a_line(text: str) -> bool:
    return any(label_number(text, counted) is not None for counted in (Role.ROUND, Role.GAME))


@_cached
def may_be_name(text: str) -> bool:
    is_label = heading_role(text) or numbers_a_line(text) or is_date(text) or dates_in(text)
    has_letters = any(char > "@" and not char.isdigit() for char in text)
    return has_letters and not (is_label or is_score(text) or is_lama(text))


def is_known(text: str, known: Container[str]) -> bool:
    return _key_of(text) in known


@_cached
def _key_of(text: str) -> str:
    return name_key(without_unit(text))


def mentions_lama(text: str) -> bool:
    return _LAMA.search(text.casefold()) is not None


def is_lama(text: str) -> bool:
    """Whether the text is the game's name and nothing more, but for an edition."""
    return mentions_lama(text) and edition_named(text) is not None


def names_another_game(label: str) -> bool:
    """Whether the label is a word other than the game's name, or than "Game 2" with a remark."""
    is_numbered = numbers_a_line(" ".join(_WORD.findall(label)[:2]))
    return any(map(str.isalpha, label)) and not (mentions_lama(label) or is_numbered)


def subject_of(note: str, known: Container[str]) -> str:
    """What a title says beside its date. A remark about a player is no title."""
    for found in dates_in(note):
        note = note.replace(found[0], " ")
    words = [word for word in _WORD.findall(note) if not is_filler(word)]
    return "" if any(is_known(word, known) for word in words) else " ".join(words)


def is_another_title(subject: str) -> bool:
    """Whether it may name another game or occasion, as "Game 2" and "Table 2" do not."""
    has_digits = any(map(str.isdigit, subject))
    return may_be_name(subject) and names_another_game(subject) and not has_digits


def edition_named(text: str) -> Edition | None:
    """Reads "Party" as well as "L.A.M.A. Party Edition"."""
    return _EDITIONS.get(re.sub(r"^l?lama|edition$", "", re.sub(r"[\W_]", "", text.casefold())))


def edition_in(title: str) -> Edition | None:
    """The word beside "Lama" or "Edition", if that names one."""
    text = title.casefold()
    labelled = re.search(rf"\b(?:{_HEADINGS[Role.EDITION].replace(' ', '|')}):? (\w+)", text)
    found = (re.search(r"(\w+)[ -]edition", text), labelled, _LAMA.search(text))
    return next(filter(None, (edition_named(one[1]) for one in found if one and one[1])), None)
