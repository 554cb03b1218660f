"""What each column of a table holds: by the user's word, or by its heading and its cells.

A column of numbers under an unknown word is given to a player, whose name is then asked about.
"""

from collections import Counter
from collections.abc import Callable, Container, Sequence
from copy import copy

from lama_scorer.scoring import MIN_PLAYERS, MOST_PLAYERS

from ..questions import ColumnRole as Role
from ..rows import Cell
from .cells import (
    heading_role,
    is_known,
    is_lama,
    is_score,
    known_in,
    label_role,
    may_be_name,
    name_in_total,
    number_in,
    without_unit,
)
from .tables import Table, counts_up

_SAMPLE_ROWS = 200
# A new player may well score 1, 2 and 3, but a column that counts further numbers the lines.
_SURE_COUNT = 4
_SCORES = (Role.PLAYER, Role.POINTS, Role.TOTAL)


class Layout:
    def __init__(
        self, table: Table, known: Container[str], chosen: Callable[[Cell], Role | None]
    ) -> None:
        self.table, self.known = table, known
        places = range(max(len(row.cells) for row in (table.header, *table.rows)))
        tops = map(table.header.cell, places)
        self.headings = [top._replace(text=without_unit(top.text)) for top in tops]
        self.columns = [[row.text(place) for row in table.rows[:_SAMPLE_ROWS]] for place in places]
        self.chosen = list(map(chosen, self.headings))
        self.rivals: list[int] = []  # Beside the names, each of these may hold the scores.
        scored = {p for row in table.rows for p, text in enumerate(row.cells) if is_score(text)}
        self.roles = [self.chosen[place] or self._role(place, scored) for place in places]
        self._give(Role.IGNORE, sorted(self.places(Role.DATE), key=self._rank_as_date)[1:])
        worded = [p for p in places if p not in scored and any(map(may_be_name, self.columns[p]))]
        names = self._name_columns([place for place in worded if not self.chosen[place]])
        self._give(Role.NAME, names)
        if len(names) == 1:
            self._with_names_in(names[0])
        elif names:
            scores, beside = self.places(*_SCORES), [name + 1 for name in names]
            self._give(Role.IGNORE, scores)
            self._give(Role.POINTS, beside if set(beside) <= set(scores) else scores)
        else:
            self._with_names_on_top()

    def places(self, *roles: Role) -> list[int]:
        return [place for place, role in enumerate(self.roles) if role in roles]

    @property
    def is_turned(self) -> bool:
        return len(self.places(Role.NAME)) == 1 < len(self.places(Role.POINTS))

    def totals_of_players(self) -> dict[int, int]:
        """Maps each player's column to that of their running totals, if they have one."""
        players, totals = self.places(Role.PLAYER), self.places(Role.TOTAL)
        if len(players) == len(totals):
            return dict(zip(players, totals, strict=True))
        named = {name_in_total(self.headings[place].text): place for place in totals}
        names = {place: self.headings[place].text for place in players}
        return {place: named[name] for place, name in names.items() if name and name in named}

    def with_scores_in(self, places: Sequence[int]) -> "Layout":
        layout = copy(self)
        if list(places) != self.places(Role.POINTS):
            layout.roles = [Role.IGNORE if role in _SCORES else role for role in self.roles]
        layout.chosen = [Role.POINTS if p in places else r for p, r in enumerate(self.chosen)]
        layout._give(Role.POINTS, places)
        return layout

    def _give(self, role: Role, places: Sequence[int]) -> None:
        for place in places:
            self.roles[place] = self.chosen[place] or role

    def _role(self, place: int, scored: set[int]) -> Role:
        """Goes by the column alone. Where the names stand is decided afterwards."""
        heading, texts = self.headings[place].text, list(filter(None, self.columns[place]))
        role, labels = heading_role(heading), Counter(map(label_role, texts))
        if 2 * labels[Role.DATE] > len(texts) and role is not Role.TIME:
            return Role.DATE
        if is_known(heading, self.known):
            return Role.PLAYER
        if texts and all(map(str.isdecimal, texts)) and (role is Role.DATE or place not in scored):
            return role if role is Role.GAME else Role.IGNORE  # These are counts or ids.
        if role in (Role.DATE, Role.ROUND, Role.GAME, Role.TIME, Role.EDITION, Role.TOTAL):
            return role
        if place in scored and may_be_name(heading):
            return Role.PLAYER
        if place in scored:
            return Role.POINTS if role in (Role.POINTS, None) else Role.IGNORE
        if role is Role.LOCATION:
            return role
        names_games = place < max(scored, default=0) and any(map(is_lama, texts))
        if 2 * labels[Role.GAME] > len(texts) or names_games:
            return Role.GAME
        return Role.ROUND if 2 * labels[Role.ROUND] > len(texts) else Role.IGNORE

    def _rank_as_date(self, place: int) -> tuple[int, ...]:
        """Prefers the heading "Date", and then bare dates to comments and timestamps."""
        is_called_so = heading_role(self.headings[place].text) is Role.DATE
        return not self.chosen[place], not is_called_so, max(map(len, self.columns[place]))

    def _name_columns(self, worded: list[int]) -> list[int]:
        """Returns none where the names stand on top, and several for "Kari 41, Ola 5"."""
        if Role.NAME in self.chosen or self.chosen.count(Role.PLAYER) > 1:
            return [place for place, role in enumerate(self.chosen) if role is Role.NAME]

        def evidence(place: int) -> tuple[bool, int, int]:
            texts = set(self.columns[place])
            is_called_so = heading_role(self.headings[place].text) is Role.NAME
            return is_called_so, sum(is_known(text, self.known) for text in texts), len(texts)

        on_top, scores = self.places(Role.PLAYER), self.places(Role.PLAYER, Role.POINTS)
        known_on_top = sum(bool(known_in(self.headings[p].text, self.known)) for p in on_top)
        if known_on_top > 1 or not worded:
            return []
        # Pairs hold known names, or have headings such as "Player 1" or none at all.
        named = [p for p in worded if evidence(p)[1] or not self.headings[p].text[-1:].isalpha()]
        if len(beside := [place for place in named if place + 1 in self.places(*_SCORES)]) > 1:
            return beside
        is_called_so, known, _count = evidence(best := max(worded, key=evidence))
        first = [place for place in named if place < min(scores, default=0)]
        if len(first) == len(scores) > 1 and not is_called_so:
            return first
        return [best] if is_called_so or known > known_on_top or len(on_top) < 2 else []

    def _with_names_on_top(self) -> None:
        numbers = [list(map(number_in, column)) for column in self.columns]
        for place in self.places(Role.PLAYER, Role.POINTS, Role.IGNORE):
            heading = self.headings[place].text
            is_first = heading not in (earlier.text for earlier in self.headings[:place])
            if is_known(heading, self.known) and is_first:
                continue
            is_sure = not may_be_name(heading) or len(numbers[place]) >= _SURE_COUNT
            earlier = [other for other in self.places(Role.PLAYER)[:MOST_PLAYERS] if other < place]
            if counts_up(self.columns[place]) and is_sure:
                self._give(Role.IGNORE if Role.ROUND in self.roles else Role.ROUND, [place])
            elif any(_adds_up(numbers[other], numbers[place]) for other in earlier):
                self._give(Role.TOTAL, [place])
            elif self.roles[place] is Role.POINTS:
                # Scores under no name are given to a player too, to be reported and not dropped.
                self._give(Role.IGNORE if heading else Role.PLAYER, [place])
        # "Kari total" may be the only column that Kari has.
        for place in set(self.places(Role.TOTAL)).difference(self.totals_of_players().values()):
            has_scores = any(map(number_in, self.columns[place]))
            if has_scores and name_in_total(self.headings[place].text):
                self._give(Role.PLAYER, [place])

    def _with_names_in(self, name: int) -> None:
        """Beside "Points", a column such as "Rank" holds no scores."""
        points = [p for p in self.places(Role.POINTS) if p > name or self.headings[p].text]
        unknown = [place for place in self.places(Role.PLAYER) if place > name]
        total = self.places(Role.TOTAL)[:1]
        is_a_sum = bool(total) and sum(place < total[0] for place in unknown) > 1
        # A total that differs from the points is a slip to report, and no rival of theirs.
        rivals = (points or self.places(Role.TOTAL)) + unknown
        called = {self.headings[p].text: p for p in points if heading_role(self.headings[p].text)}
        chosen = [place for place in points if self.chosen[place]]
        if len(called) > 1 or (called and chosen):  # "Cards" and "Points" tell of the same hand.
            points = chosen or points[-1:]
        if len(points) > 1:  # Among rounds or games, a column "Easter" may be one more.
            points += unknown
        elif not chosen:
            self.rivals = rivals
        elif total and not _may_run_on(self.columns[chosen[0]], self.columns[total[0]]):
            self._give(Role.IGNORE, self.places(Role.TOTAL))
        self._give(Role.IGNORE, self.places(Role.PLAYER, Role.POINTS))
        self._give(Role.POINTS, points or (unknown if is_a_sum else total) or unknown)


def _may_run_on(hands: list[str], totals: list[str]) -> bool:
    """A game's running totals begin as its first hands do, unlike the totals of a season."""
    first = zip(hands[:MIN_PLAYERS], totals, strict=False)
    return any(number_in(hand) in (None, number_in(total)) for hand, total in first)


def _adds_up(points: list[int | None], totals: list[int | None]) -> bool:
    """Only hands that cost points are compared, as going out may or may not return a token."""
    steps = [
        (hand, total - (before or 0), total)
        for hand, total, before in zip(points, totals, [0, *totals], strict=False)
        if hand is not None and hand > 0 and total is not None and total != before
    ]
    has_grown = any(hand != total for hand, _step, total in steps)
    return len(steps) > 1 and has_grown and all(hand in rest for hand, *rest in steps)
