"""What one cell says: a hand, a heading, the number of a round or game, or a name."""

import re
from collections.abc import Container
from contextlib import suppress
from functools import lru_cache

from lama_scorer.scorebook.text import name_key
from lama_scorer.scoring import CLASSIC, EDITIONS, NUMBERS, PARTY, Card, Edition, Hand, ScoringError

from ..dates import dates_in, is_date
from ..decoding import parse_number, with_plain_minus
from ..questions import ColumnRole as Role

_POINTS = "points pts score scores poeng minuspoeng punkte pkt minuspunkte"
# The usual headings in English, Norwegian and German. Any other word over numbers is asked about.
_HEADINGS = {
    Role.ROUND: "round rnd rd hand deal runde omgang hånd giv durchgang spielrunde",
    Role.GAME: "game match spill spel parti kamp spiel partie",
    Role.DATE: "date night when dato kveld når datum abend wann",
    Role.TIME: "time tid kl klokka klokkeslett zeit uhrzeit",
    Role.EDITION: "edition variant version utgave versjon ausgabe variante",
    Role.LOCATION: "location place venue where sted hvor ort wo",
    Role.NAME: "player players name names who spiller spillere navn hvem spieler namen wer",
    Role.POINTS: f"{_POINTS} cards kort karten",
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
_ORDINALS = (
    "first|første|erstes?",
    "second|andre|zweites?",
    "third|tredje|drittes?",
    "fourth|fjerde|viertes?",
    "fifth|femte|fünftes?",
)
_ORDINAL = re.compile(f"^(?:({')|('.join(_ORDINALS)})) ")
_OUT = {"out", "went out", "ut", "ute", "gikk ut", "raus", "aus", "fertig"}
_STROKES = {"", "-", "--", "x", "×", "/", "n/a"}
_WORD = re.compile(r"[^\W\d_]+|\d+|[#=∑]")
_LAMA = re.compile(r"\b(?:l\.? ?)?l\.? ?a\.? ?m\.? ?a(?! ?land)\.?[ :(–-]*(\w*)")
# People add a unit, a remark or the total so far to a number, or a star for the winner.
_SUFFIXES = f"(?:p pt {_POINTS})".replace(" ", "|")
_DECORATION = re.compile(rf"^['=*]+|(?<=\d) ?(?:[*!🏆👑⭐✓]+|\(.*\)|{_SUFFIXES}\.?)$")
_UNITS = f"(?:{_HEADINGS[Role.POINTS]} hand)".replace(" ", "|")
_UNIT = re.compile(rf"^{_UNITS}[ _:(\[]+|(?:['’]s)?[ _(\[]+{_UNITS}[)\]]?$", re.IGNORECASE)
_PINK_LAMA = re.compile(r"\b(?:pink|pinkes|rosa|p)\b(?: l?lama)?")
_cached = lru_cache(maxsize=4096)

WENT_OUT = Hand("", ())


@_cached
def number_in(text: str) -> int | None:
    """A score has at most three digits, which keeps years and Excel's day numbers out."""
    number = parse_number(_DECORATION.sub("", text.casefold()))
    return number if number is not None and abs(number) < 1000 else None


@_cached
def is_blank(text: str) -> bool:
    return with_plain_minus(text.casefold()) in _STROKES


def is_unused(text: str) -> bool:
    """A template has zeros as well as blanks where nobody filled it in."""
    return is_blank(text) or number_in(text) == 0


@_cached
def hands_in(written: str) -> tuple[Hand, ...]:
    """Returns nothing if the text is no hand, and both the cards and the sum for such as 5+5."""
    text, number = written.casefold(), number_in(written)
    if text.partition(" (")[0] in _OUT or number == 0:
        return (WENT_OUT,)
    if number is not None:
        return (Hand("", points=number) if number > 0 else Hand("", (), return_token=-number),)
    cards = _cards(text)
    hands = (Hand("", cards),) if cards else ()
    is_a_sum = re.fullmatch(r"=?[0-9]{1,3}(?: ?\+ ?[0-9]{1,3})+", text)
    if is_a_sum and (not cards or len(set(cards)) < len(cards)):
        return (*hands, Hand("", points=parse_number(text.removeprefix("="), allow_sum=True)))
    return hands


def _cards(text: str) -> tuple[Card, ...]:
    words = re.findall(r"[^\s,;+]+", _PINK_LAMA.sub(Card.PINK, text))
    if len(words) == 1 and "l" in text and set(words[0]) <= {*NUMBERS, "l"}:
        words = list(words[0])  # The cards may be written together, as in 35L.
    with suppress(ScoringError):  # Party has every card. The game's own edition is checked later.
        return tuple(Card.LAMA if word == "10" else PARTY.read_card(word) for word in words)
    return ()


@_cached
def is_score(text: str) -> bool:
    """Tells whether the cell is meant as a score, even a mistyped one. `L` alone may be a name."""
    if hands_in(text):
        return any(map(str.isdigit, text))
    is_figures = re.fullmatch(r"[-\d?][-\d?.,+() ]*", text) and not re.search(r"\d{4}", text)
    return bool(is_figures) and not is_blank(text) and not is_date(text)


@_cached
def heading_role(text: str) -> Role | None:
    """Also reads "Game no." and "Kari total", but not "Kari points" or "Round 2"."""
    words = _WORD.findall(text.casefold())
    roles = [_ROLE_OF_WORD.get(word) for word in words]
    if Role.TOTAL in roles and len(words) <= 3:
        return Role.TOTAL
    if not roles or None in roles:
        return None
    # In "Game date" and "Round score" the last word says what the column holds.
    return next((role for role in reversed(roles) if role is not Role.IGNORE), Role.IGNORE)


@_cached
def label_number(text: str, counted: Role) -> int | None:
    """Reads "2", "R2", "2. Runde" and "Second round". A word in it must be `counted`."""
    plain = _ORDINAL.sub(lambda found: f"{found.lastindex} ", text.casefold())
    words = _WORD.findall(re.sub(r"[.,]0+$", "", plain))
    numbers = [word for word in words if word.isdecimal()]
    fillers = {counted[0], "st", "nd", "rd", "th", "#", "no", "nr", *numbers}
    is_counted = all(word in fillers or _ROLE_OF_WORD.get(word) is counted for word in words)
    if len(numbers) != 1 or len(numbers[0]) > 9 or not is_counted or text.startswith("-"):
        return None
    return int(numbers[0])


@_cached
def label_role(text: str) -> Role | None:
    """Tells what a cell such as "14.2.2025", "R2", "Game 2" or "Lama" says of its line."""
    if is_date(text) or dates_in(text):
        return Role.DATE
    if label_number(text, Role.ROUND) is not None:
        return Role.ROUND
    return Role.GAME if label_number(text, Role.GAME) is not None or is_lama(text) else None


@_cached
def may_be_name(text: str) -> bool:
    has_letters = any(char > "@" and not char.isdigit() for char in with_plain_minus(text))
    return has_letters and not (heading_role(text) or label_role(text) or is_score(text))


@_cached
def without_unit(text: str) -> str:
    """Returns the player in a heading such as "Points [Kari]", "Kari (points)" or "Kari's hand"."""
    bare = _UNIT.sub("", text)
    return text.removesuffix(":") if bare == text or heading_role(text) else bare.strip("()[]")


def name_in_total(heading: str) -> str:
    """Returns the player in a heading such as "Kari total" or "Kari's sum"."""
    words = re.findall(r"(?<!['’\w])[^\W\d_]+", heading.replace("_", " "))
    return " ".join(word for word in words if heading_role(heading) and not heading_role(word))


def is_known(text: str, known: Container[str]) -> bool:
    return name_key(without_unit(text)) in known


def known_in(text: str, known: Container[str]) -> list[str]:
    """Returns the known names in a text such as "Kari's place" or "Kari won"."""
    words = [text] if is_known(text, known) else re.findall(r"[^\W\d_]+", text)
    return [word for word in words if is_known(word, known)]


def mentions_lama(text: str) -> bool:
    return _LAMA.search(text.casefold()) is not None


def without_lama(text: str) -> str:
    return _LAMA.sub(r"\1", text.casefold())


def is_lama(text: str) -> bool:
    """Tells whether the text is the game's name and nothing more, but for an edition."""
    return mentions_lama(text) and edition_named(text) is not None


def edition_named(text: str) -> Edition | None:
    """Reads "Party" as well as "L.A.M.A. Party Edition"."""
    return _EDITIONS.get(re.sub(r"^l?lama|edition$", "", re.sub(r"[\W_]", "", text.casefold())))


def edition_in(title: str) -> Edition | None:
    """Reads the word beside "Lama" or "Edition"."""
    text = title.casefold()
    labelled = re.search(rf"\b(?:{_HEADINGS[Role.EDITION].replace(' ', '|')}):? (\w+)", text)
    found = (re.search(r"(\w+)[ -]edition", text), labelled, _LAMA.search(text))
    return next(filter(None, (edition_named(one[1]) for one in found if one and one[1])), None)
