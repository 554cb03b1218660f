"""What BG Stats and BoardGameGeek have in common: which game a play was, and its result."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from lama_scorer.i18n import _
from lama_scorer.scoring import CLASSIC, DICE, PARTY, Edition, Game, Result, Rules, Seat, replay

from .errors import BadGame, excerpt
from .findings import Findings, FoundGame
from .identity import content_key
from .limits import MAX_TOTAL


class Listing(NamedTuple):
    bgg_id: int
    name: str


LISTINGS = {
    CLASSIC: Listing(266083, "L.L.A.M.A."),
    PARTY: Listing(313473, "L.A.M.A. Party Edition"),
    DICE: Listing(325853, "L.A.M.A. Dice"),
}
_BY_ID = {listing.bgg_id: edition for edition, listing in LISTINGS.items()}
_BY_NAME = {"": CLASSIC, "party": PARTY, "partyedition": PARTY, "dice": DICE}
_TERM = r"[0-9]{1,6}(?:[.,]0+)?"
_SCORE = re.compile(rf"[+-]? *{_TERM}(?: *[+-] *{_TERM}){{0,200}}(?: *[+-])?")


class LoggedScore(NamedTuple):
    name: str | None  # None: the anonymous player
    score: str
    is_winner: bool


def edition_of(bgg_id: int | None, name: str) -> Edition | None:
    """By the name only where there is no id: Llamaland is another game."""
    if bgg_id:
        return _BY_ID.get(bgg_id)
    found = re.fullmatch(r"l?lama(.*)", re.sub(r"[\s.:–-]", "", name.casefold()))
    return _BY_NAME.get(found[1]) if found else None


def logged_game(
    where: str, edition: Edition, scores: Sequence[LoggedScore], findings: Findings
) -> FoundGame:
    """The caller adds the date, the place and the keys."""
    if not scores:
        raise BadGame(_("The play names no players."))
    players = _players(scores, findings)
    marked = [player for player, logged in zip(players, scores, strict=True) if logged.is_winner]
    totals = _totals(players, scores)
    has_all_totals = len(totals) == len(set(players))
    if not has_all_totals and not marked:
        raise BadGame(_("The play has neither everybody’s score nor a winner."))
    result = Result(totals, () if has_all_totals else tuple(marked))
    game = findings.check(Game(tuple(map(Seat, players)), Rules(edition), result=result))
    found = FoundGame(where, game, None, [])
    if marked and (winners := replay(game).winners) != marked:
        warning = _(
            "The log gives the win to %(marked)s, but the lowest total wins: %(winners)s.",
            marked=", ".join(findings.players[player].name for player in marked),
            winners=", ".join(findings.players[player].name for player in winners),
        )
        found.warnings.append(warning)
    if totals and not has_all_totals:
        found.warnings.append(_("Some scores are missing, so the marked winner counts."))
    return found


def _players(scores: Sequence[LoggedScore], findings: Findings) -> list[str]:
    """The anonymous player can sit twice, and becomes a guest for each seat."""
    players, anonymous = [], 0
    for logged in scores:
        anonymous += logged.name is None
        guest_name = f"Anonymous {anonymous}" if anonymous > 1 else "Anonymous"
        name = guest_name if logged.name is None else logged.name
        players.append(findings.player(name, guest=logged.name is None))
    return players


def _totals(players: Sequence[str], scores: Sequence[LoggedScore]) -> dict[str, int]:
    written = zip(players, scores, strict=True)
    totals = {player: _score(logged.score) for player, logged in written if logged.score.strip()}
    if not any(totals.values()):
        return {}  # zeros all round are a form that nobody filled in
    if min(totals.values()) < 0 < max(totals.values()):
        raise BadGame(_("Some scores are negative and some positive, so it is unclear who won."))
    return {player: abs(total) for player, total in totals.items()}


def _score(written: str) -> int:
    """A number or a sum, perhaps unfinished: `12+9`, `27+`."""
    text = written.strip().replace("−", "-").replace("–", "-")
    if _SCORE.fullmatch(text):
        terms = re.findall(r"([+-]?) *([0-9]+)(?:[.,]0+)?", text)
        total = sum(int(sign + digits) for sign, digits in terms)
        if abs(total) <= MAX_TOTAL:
            return total
    raise BadGame(_("“%(text)s” is not a score.", text=excerpt(written)))


def whole(written: object) -> int | None:
    """An id or a count, which logs write as a number or as text."""
    if isinstance(written, float) and written.is_integer():
        written = int(written)
    text = str(written).strip() if isinstance(written, int | str) else ""
    return int(text) if re.fullmatch(r"[0-9]{1,15}", text) else None


def is_set(flag: object) -> bool:
    return isinstance(flag, int | float | str) and str(flag).strip().lower() in ("1", "1.0", "true")


def play_label(number: int, written_date: str) -> str:
    label = _("Play %(number)s", number=number)
    return f"{label} ({excerpt(written_date)})" if written_date else label


def identify_by_content(found: FoundGame, written_date: str, findings: Findings) -> None:
    """For a play that has no id of its own."""
    result = found.game.result or Result()
    content = (written_date, sorted(found.game.players), sorted(result.totals.items()))
    found.keys = found.keys or [findings.numbered(content_key(*content, sorted(result.winners)))]
