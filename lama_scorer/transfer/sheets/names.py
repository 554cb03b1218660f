"""Who are these? Each new name in a sheet is a new player, somebody known, or no player."""

import re
from collections.abc import Container, Iterator
from dataclasses import replace

from lama_scorer.i18n import _
from lama_scorer.scorebook.text import name_key
from lama_scorer.scoring import CLASSIC, Card

from ..errors import excerpt
from ..findings import Findings, player_key
from ..questions import NO_PLAYER, who_is
from ..questions import ColumnRole as Role
from ..rows import Cell, Row
from .cells import heading_role, is_blank, is_known, is_unused, known_in, label_role, may_be_name
from .cleaning import without
from .lines import Line
from .numbers import fit, ranked
from .proving import SheetGame

_MOST_TRIED = 10


def ask_who(lines: list[Line], findings: Findings) -> set[str]:
    """Asks about each new name, and returns the keys of those that are no players."""
    names: dict[str, Cell] = {}
    for line in lines:
        is_empty = is_unused if line.is_sum else is_blank
        for key, hand in line.hands.items():
            if line.names[key].text and not is_empty(hand.text):
                names.setdefault(key, line.names[key])
    new = [key for key, name in names.items() if not is_known(name.text, findings.familiar)]
    findings.check_player_count(len(new))
    # Only beside two known players do the rules tell what a new column is.
    unasked = [key for key in new if name_key(names[key].text) not in findings.headings]
    tried = unasked[:_MOST_TRIED] if len(names) - len(new) > 1 else []
    proposals = dict.fromkeys(_statistics(tried, set(new), lines, findings), NO_PLAYER)
    answers = {k: _answer(n, proposals.get(k, n.text), names, findings) for k, n in names.items()}
    return {key for key, answer in answers.items() if answer == NO_PLAYER}


def doubt_left_out_players(
    games: list[SheetGame], notes: dict[int, Row], findings: Findings
) -> None:
    """A note beside the players' lines, such as "Kari: zero" or "Ola 2 at last", may be a score."""
    for game in games:
        rows = [hand.row for hand in game.lines[0].hands.values()]
        for note in filter(None, map(notes.get, range(min(rows) - 1, max(rows) + 2))):
            text = " ".join(note.filled)
            named = set(map(player_key, known_in(text, findings.known.names)))
            start = re.match(r"(\w+):? \d\d? ", text)
            if start and may_be_name(start[1]) and not label_role(text):
                named.add(player_key(start[1]))
            if not named <= game.lines[0].hands.keys():
                game.doubt = _("“%(text)s” may be one more player’s score.", text=excerpt(text))


def _answer(name: Cell, proposal: str, seated: Container[str], findings: Findings) -> str:
    key, role = name_key(name.text), findings.chosen_role(name)
    answer = NO_PLAYER if role is Role.IGNORE else findings.meant.get(key, name.text)
    if key not in findings.familiar and not role:
        # A known name may have a cup after it, or stand in a heading such as "Kari's place".
        words, ours = re.findall(r"[^\W\d_]+", name.text), known_in(name.text, findings.known.names)
        if len(ours) == 1 and (words == ours or any(map(heading_role, words))):
            proposal = NO_PLAYER if player_key(ours[0]) in seated else ours[0]
        elif heading_role(name.text):
            proposal = NO_PLAYER
        question = who_is(name.text, name.address, proposal)
        if findings.known.headings.get(key) == Role.IGNORE:
            question = replace(question, answer=NO_PLAYER)
        if (answer := findings.ask(question)) != NO_PLAYER:
            findings.meant[key] = answer
    if key not in findings.known.names:
        findings.headings[key] = Role.IGNORE if answer == NO_PLAYER else Role.PLAYER
    return answer


def _statistics(
    tried: list[str], new: set[str], lines: list[Line], findings: Findings
) -> Iterator[str]:
    """Yields the tried columns that spoil the known players' games or win them all."""
    if not tried:
        return
    (reading, theirs), *_others = ranked(without(lines, new), findings.options)
    for key in tried:
        (_reading, games), *_others = ranked(without(lines, new - {key}), findings.options)
        numbers = [line.numbers.get(key) for line in lines if not line.is_sum]
        is_tiny = all(n is not None and n < CLASSIC.points[Card.LAMA] for n in numbers)
        wins_all = reading.numbers == "results" and is_tiny and len(numbers) > 1
        has_unit = bool(re.search(r"[_(]", key))  # No name looks like "Time (min)" or "time_min".
        if wins_all or has_unit or fit(theirs)[:2] > fit(games)[:2]:
            yield key
