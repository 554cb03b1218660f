"""What BG Stats and BoardGameGeek have in common: which game a play was, and its result."""

import re
from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

from lama_scorer.i18n import _
from lama_scorer.scorebook.limits import MAX_NAME_LENGTH, MAX_TOTAL
from lama_scorer.scorebook.text import clean_name, name_key
from lama_scorer.scoring import (
    CLASSIC,
    DICE,
    EDITIONS,
    MIN_PLAYERS,
    MOST_PLAYERS,
    PARTY,
    Edition,
    Game,
    Result,
    Rules,
    Seat,
    replay,
)
from lama_scorer.scoring.errors import PlayerCount

from .decoding import parse_number
from .errors import BadGame, excerpt
from .findings import Findings, FoundGame
from .keys import content_key


class Listing(NamedTuple):
    bgg_id: int | None
    name: str


_LISTINGS = {
    CLASSIC: Listing(266083, "L.L.A.M.A."),
    PARTY: Listing(313473, "L.A.M.A. Party Edition"),
    DICE: Listing(325853, "L.A.M.A. Dice"),
}


class LoggedScore(NamedTuple):
    name: str | None  # None: the anonymous player
    account: str  # tells namesakes apart, where the log can
    score: str
    is_winner: bool


def listing_of(edition: Edition) -> Listing:
    """An edition that BoardGameGeek does not list goes by its name alone."""
    return _LISTINGS.get(edition, Listing(None, f"L.A.M.A. {edition.name}"))


def edition_of(bgg_id: int | None, name: str) -> Edition | None:
    """By the name only where there is no id: Llamaland is another game."""
    for edition in EDITIONS.values():
        listing = listing_of(edition)
        is_meant = listing.bgg_id == bgg_id if bgg_id else _folded(listing.name) == _folded(name)
        if is_meant:
            return edition
    return None


def _folded(title: str) -> str:
    letters = re.sub(r"[\s.:–-]", "", title.casefold())
    return letters.replace("llama", "lama").removesuffix("edition")


class Results:
    """Turns the scores of one log's plays into games."""

    def __init__(self, findings: Findings) -> None:
        self.findings = findings
        self._accounts: dict[str, int] = {}  # numbered as they are met

    def game(self, where: str, edition: Edition, scores: Sequence[LoggedScore]) -> FoundGame:
        """The caller adds the date, the place and the keys."""
        if not scores:
            raise BadGame(_("The play names no players."))
        if len(scores) > MOST_PLAYERS:
            raise PlayerCount(low=MIN_PLAYERS, high=MOST_PLAYERS)
        warnings: list[str] = []
        players = self._players(scores, warnings)
        marked = [player for player, seat in zip(players, scores, strict=True) if seat.is_winner]
        totals = _totals(players, scores)
        has_all_totals = len(totals) == len(players)
        if not has_all_totals and not marked:
            raise BadGame(_("The play has neither everybody’s score nor a winner."))
        result = Result(totals, () if has_all_totals else tuple(marked))
        game = self.findings.check(Game(tuple(map(Seat, players)), Rules(edition), result=result))
        if marked and (winners := replay(game).winners) != marked:
            warning = _(
                "The log gives the win to %(marked)s, but the lowest total wins: %(winners)s.",
                marked=", ".join(self.findings.players[player].name for player in marked),
                winners=", ".join(self.findings.players[player].name for player in winners),
            )
            warnings.append(warning)
        if totals and not has_all_totals:
            warnings.append(_("Some scores are missing, so the marked winner counts."))
        return FoundGame(where, game, None, [], warnings=warnings)

    def _players(self, scores: Sequence[LoggedScore], warnings: list[str]) -> list[str]:
        """Namesakes are numbered, and the same way in each play if the log tells them apart."""
        met = [self._accounts.setdefault(seat.account, len(self._accounts)) for seat in scores]
        names = ["Anonymous" if seat.name is None else clean_name(seat.name) for seat in scores]
        taken, seated = set(map(name_key, names)), set[str]()
        for place in sorted(range(len(scores)), key=met.__getitem__):
            name = names[place]
            if name_key(name) in seated:
                numbered = (f"{name[: MAX_NAME_LENGTH - 2]} {number}" for number in count(2))
                names[place] = next(free for free in numbered if name_key(free) not in taken)
                taken.add(name_key(names[place]))
                if scores[place].name is not None:
                    warning = _(
                        "Two players are called %(name)s, so one comes in as %(other)s.",
                        name=name,
                        other=names[place],
                    )
                    warnings.append(warning)
            seated.add(name_key(name))
        return [
            self.findings.player(name, guest=seat.name is None)
            for name, seat in zip(names, scores, strict=True)
        ]


def _totals(players: Sequence[str], scores: Sequence[LoggedScore]) -> dict[str, int]:
    written = zip(players, scores, strict=True)
    totals = {player: _score(logged.score) for player, logged in written if logged.score.strip()}
    if not any(totals.values()):
        return {}  # zeros all round are a form that nobody filled in
    if min(totals.values()) < 0 < max(totals.values()):
        raise BadGame(_("Some scores are negative and some positive, so it is unclear who won."))
    return {player: abs(total) for player, total in totals.items()}


def _score(written: str) -> int:
    total = parse_number(" ".join(written.split()), allow_sum=True)
    if total is None or abs(total) > MAX_TOTAL:
        raise BadGame(_("“%(text)s” is not a score.", text=excerpt(written)))
    return total


def is_set(flag: object) -> bool:
    return isinstance(flag, int | float | str) and str(flag).strip().lower() in ("1", "1.0", "true")


def play_label(number: int, written_date: str) -> str:
    label = _("Play %(number)s", number=number)
    return f"{label} ({excerpt(written_date)})" if written_date else label


def identify_by_content(found: FoundGame, written_date: str) -> None:
    """For a play that has no id of its own."""
    result = found.game.result or Result()
    content = (written_date, sorted(found.game.players), sorted(result.totals.items()))
    found.keys = found.keys or [content_key(*content, sorted(result.winners))]
