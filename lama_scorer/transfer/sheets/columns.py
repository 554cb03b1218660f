"""What each column of a table holds: by the user's word, or by its heading and its cells.

Only what is proved goes unasked. A column of numbers under an unknown word is therefore given to
a player, whose name is then asked about.
"""

from collections.abc import Callable, Container
from dataclasses import dataclass, field

from lama_scorer.scoring import MOST_PLAYERS

from ..dates import dates_in, is_date
from ..questions import ColumnRole as Role
from ..rows import Cell
from .cells import (
    heading_role,
    is_blank,
    is_known,
    is_lama,
    is_score,
    label_number,
    may_be_name,
    number_in,
    numbers_a_line,
    without_unit,
)
from .tables import Table, counts_up, has_scores

_SAMPLE_ROWS = 200
# A player may well score 1, 2 and 3, but a column that counts further numbers the lines.
_SURE_COUNT = 4


@dataclass
class Layout:
    table: Table
    known: Container[str]
    chosen: Callable[[Cell], Role | None]  # the role that the user has given to a heading
    headings: list[Cell] = field(init=False)
    roles: list[Role] = field(init=False)

    def __post_init__(self) -> None:
        scored = list(filter(has_scores, self.table.rows))
        self.headings = list(map(self._heading, range(self.table.width)))
        self._columns = [
            [row.text(place) for row in scored[:_SAMPLE_ROWS]] for place in range(self.table.width)
        ]
        self._has_scores = {
            place for row in scored for place, text in enumerate(row.cells) if is_score(text)
        }
        names = self._name_columns()
        self.roles = []
        for place, heading in enumerate(self.headings):
            role = Role.NAME if place in names else self.chosen(heading)
            self.roles.append(role or self._role(place, names))
        if len(names) == 1:
            self._choose_score_columns()

    def places(self, *roles: Role) -> list[int]:
        return [place for place, role in enumerate(self.roles) if role in roles]

    @property
    def is_turned(self) -> bool:
        return len(self.places(Role.NAME)) == 1 < len(self.places(Role.POINTS))

    def _counts_up(self, place: int) -> bool:
        numbers = [label_number(text, Role.ROUND) for text in self._columns[place]]
        counted = [number for number in numbers if number is not None]
        return counts_up(counted) and counted[1:2] != [1]

    def _heading(self, place: int) -> Cell:
        """In a header of two rows, a name stands over "Points" and "Total"."""
        header, upper = self.table.header, self.table.above[-1:]
        cell = header.cell(place)
        is_repeated = heading_role(cell.text) is Role.POINTS and header.cells.count(cell.text) > 1
        if is_repeated and upper and may_be_name(upper[0].text(place)):
            cell = upper[0].cell(place)
        return cell._replace(text=without_unit(cell.text))

    def _name_columns(self) -> list[int]:
        """Empty where the names stand on top."""
        chosen = [self.chosen(heading) for heading in self.headings]
        if Role.NAME in chosen:
            return [place for place, role in enumerate(chosen) if role is Role.NAME]
        on_top = [self.headings[place].text for place in self._has_scores]
        known_on_top = sum(is_known(text, self.known) for text in on_top)
        worded = [
            place
            for place, texts in enumerate(self._columns)
            if chosen[place] is None
            and place not in self._has_scores
            and any(map(may_be_name, texts))
        ]
        columns = [p for p in worded if heading_role(self.headings[p].text) is not Role.IGNORE]
        if known_on_top > 1 or not columns or chosen.count(Role.PLAYER) > 1:
            return []
        if len(several := self._name_for_each_score(worded)) > 1:
            return several

        def evidence(place: int) -> tuple[bool, int]:
            is_called_so = heading_role(self.headings[place].text) is Role.NAME
            return is_called_so, sum(is_known(t, self.known) for t in set(self._columns[place]))

        best = max(columns, key=lambda place: (*evidence(place), len(set(self._columns[place]))))
        has_names_on_top = known_on_top or sum(map(may_be_name, on_top)) > 1
        return [best] if any(evidence(best)) or not has_names_on_top else []

    def _name_for_each_score(self, worded: list[int]) -> list[int]:
        """A line may name several players: "Kari 41, Ola 5", or under "Player 1" and "Score 1"."""
        header = self.table.header
        if not header.cells:
            return [place for place in worded if place + 1 in self._has_scores]
        points = [
            place
            for place in self._has_scores
            if Role.POINTS in map(heading_role, header.text(place).split())
        ]
        beside = [place for place in worded if place + 1 in points]
        numbered = [place for place in worded if header.text(place)[-1:].isdigit()]
        return next((names for names in (beside, numbered) if len(names) == len(points)), [])

    def _role(self, place: int, names: list[int]) -> Role:
        heading = self.headings[place].text
        texts = [text for text in self._columns[place] if not is_blank(text)]
        role, has_scores = heading_role(heading), place in self._has_scores
        if role is not Role.DATE and self._is_running_total(place):
            return Role.TOTAL
        if is_known(heading, self.known) and not names and not any(map(is_date, texts)):
            return Role.PLAYER
        dates = sum(is_date(text) or bool(dates_in(text)) for text in texts)
        if role is Role.DATE or (2 * dates > len(texts) and role is not Role.TIME):
            return Role.IGNORE if Role.DATE in self.roles else Role.DATE
        if role in (Role.ROUND, Role.GAME, Role.TIME, Role.EDITION, Role.TOTAL):
            return role
        if not has_scores and not names and any(is_known(w, self.known) for w in heading.split()):
            return Role.PLAYER if any(map(str.isdigit, "".join(texts))) else Role.IGNORE
        if not has_scores:
            return role if role is Role.LOCATION else role_of_labels(texts)
        return self._role_of_numbers(place, texts, names)

    def _role_of_numbers(self, place: int, texts: list[str], names: list[int]) -> Role:
        heading = self.headings[place].text
        role, is_a_name = heading_role(heading), may_be_name(heading)
        if names:
            is_unknown = place > names[0] and not role
            if role is Role.POINTS or numbers_a_line(heading) or is_unknown:
                return Role.POINTS
            return Role.IGNORE
        if self._counts_up(place) and (not is_a_name or len(texts) >= _SURE_COUNT):
            return Role.IGNORE if Role.ROUND in self.roles else Role.ROUND
        # Scores under no name get this role too, so that they are reported and not dropped.
        return Role.PLAYER if is_a_name or not heading else Role.IGNORE

    def _is_running_total(self, place: int) -> bool:
        """Whether the column adds up one further left, and is not another player's."""
        heading = self.headings[place].text
        is_repeated = heading in (earlier.text for earlier in self.headings[:place])
        if (is_known(heading, self.known) and not is_repeated) or place not in self._has_scores:
            return False
        totals = list(map(number_in, self._columns[place]))
        return any(
            _adds_up(list(map(number_in, self._columns[other])), totals)
            for other in self.places(Role.PLAYER)[:MOST_PLAYERS]
        )

    def _choose_score_columns(self) -> None:
        """Beside "Points" or numbered rounds, a column such as "Rank" is no score."""
        free = [place for place, cell in enumerate(self.headings) if not self.chosen(cell)]
        scores = self.places(Role.POINTS)
        unknown = [place for place in scores if may_be_name(self.headings[place].text)]
        if len(unknown) < len(scores) or (len(unknown) == 1 and self.places(Role.TOTAL)):
            for place in set(unknown).intersection(free):
                self.roles[place] = Role.IGNORE
        called_so = [p for p in self.places(Role.POINTS) if heading_role(self.headings[p].text)]
        words = {self.headings[place].text.rstrip("0123456789 ") for place in called_so}
        if len(called_so) == len(words) == 2:  # "Cards" and "Points" tell of the same hand.
            self.roles[called_so[0]] = Role.IGNORE
        if not self.places(Role.POINTS) and (totals := self.places(Role.TOTAL)):
            self.roles[totals[0]] = Role.POINTS
        for place in set(self.places(Role.ROUND, Role.GAME)).intersection(free):
            if len(set(self._columns[place])) == len(self._columns[place]):
                self.roles[place] = Role.IGNORE  # It numbers the rows, and so no rounds or games.


def role_of_labels(texts: list[str]) -> Role:
    """For a column without a known heading, whose cells are such as "R1", "Game 2" or "Lama"."""
    for role in (Role.ROUND, Role.GAME):
        if 2 * sum(label_number(text, role) is not None for text in texts) > len(texts):
            return role
    names_games = any(is_lama(text) for text in texts)
    return Role.GAME if names_games else Role.IGNORE


def _adds_up(points: list[int | None], totals: list[int | None]) -> bool:
    """Only hands that cost points are compared, as going out may or may not return a token."""
    steps = [
        (hand, total - (before or 0), total)
        for hand, total, before in zip(points, totals, [0, *totals], strict=False)
        if hand is not None and hand > 0 and total is not None and total != before
    ]
    has_grown = any(hand != total for hand, _step, total in steps)
    return len(steps) > 1 and has_grown and all(hand in rest for hand, *rest in steps)
