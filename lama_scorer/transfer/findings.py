"""What a reader finds in a file, in one form for all formats."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import date, datetime
from functools import lru_cache
from typing import NamedTuple

from lama_scorer.errors import Invalid
from lama_scorer.i18n import N_, describe
from lama_scorer.scorebook.errors import AgainstTheRules
from lama_scorer.scorebook.stored_game import check_length_and_rules
from lama_scorer.scorebook.text import clean_name, name_key
from lama_scorer.scoring import Game, ScoringError
from lama_scorer.storage.values import Aliases, Change

from .errors import MAX_GAMES, MAX_PLAYERS, BadGame, OverTheLimit, UnreadableFile
from .questions import ColumnRole, Options, Question, with_answer
from .rows import Cell


class Remark(NamedTuple):
    where: str
    reason: str


class FoundPlayer(NamedTuple):
    name: str
    guest: bool = False
    archived: bool = False
    colour: str | None = None
    former_names: Sequence[str] = ()

    @property
    def marks(self) -> dict[str, bool | str | None]:
        return {"guest": self.guest, "archived": self.archived, "colour": self.colour}


class Past(NamedTuple):
    """What only our own exports know of a game."""

    id: str
    version: int = 1
    played_at: datetime | None = None
    rematch_id: str | None = None
    rematch_of: str | None = None
    table_number: int | None = None
    changes: Sequence[Change] = ()
    aliases: Aliases = Aliases()
    deleted: bool = False
    has_made_up_ids: bool = False  # A phone of the first releases numbered the rounds anew.


@dataclass(slots=True)
class FoundGame:
    where: str
    game: Game  # its players are keys of `Findings.players`
    started: datetime | date | None
    keys: list[str]  # any one of them identifies the game
    location: str | None = None
    warnings: list[str] = field(default_factory=list)
    past: Past | None = None
    lacks_own_date: bool = False  # its date was given, proposed or taken from a title
    sheet_totals: Sequence[tuple[int, ...]] = ()  # after each round, of a sheet's game


class FoundNight(NamedTuple):
    written_for: date | None
    game_ids: list[str] | None
    date: date
    title: str | None
    place: str | None
    note: str | None


class FoundSeason(NamedTuple):
    id: str
    name: str
    since: date
    until: date


class FoundRuling(NamedTuple):
    id: str
    question: str
    decision: str
    decided_at: datetime


class ExportedGroup(NamedTuple):
    """What a JSON export holds besides games."""

    id: str
    timezone: str
    house_rules: dict[str, int]
    headings: dict[str, str]
    players: dict[str, FoundPlayer]
    former_ids: dict[str, str]
    nights: list[FoundNight]
    seasons: list[FoundSeason]
    house_rulings: list[FoundRuling]


class ColumnPreview(NamedTuple):
    cell: str  # the address of its top cell
    heading: str
    role: ColumnRole
    cells: list[str]  # the first few under the heading


class TablePreview(NamedTuple):
    """How one table of a score sheet was read."""

    where: str
    shape: str  # rounds, results or long
    turned: bool  # a column for each round or game
    columns: list[ColumnPreview]
    games: int


@dataclass(frozen=True)
class Known:
    """What the group knows that helps to read a file. Names and headings stand as `name_key`s."""

    timezone: str
    names: Mapping[str, str] = field(default_factory=dict)  # to ids; former names too
    headings: Mapping[str, str] = field(default_factory=dict)  # to roles, as answered before
    # The night on which these undated games of a sheet were imported before, if they were.
    earlier_night: Callable[[Sequence[FoundGame]], date | None] = lambda _games: None


class Findings:
    """A reader yields the games, and notes everything else here."""

    def __init__(self, options: Options, known: Known, *, any_size: bool = False) -> None:
        self.options, self.known, self.any_size = options, known, any_size
        self.timezone = known.timezone
        self.format = ""
        self.players: dict[str, FoundPlayer] = {}
        self.skipped: list[Remark] = []
        self.warnings: list[Remark] = []
        self.questions: dict[str, Question] = {}
        # Who a name stands for, and what a heading holds, as far as the user has said.
        self.meant = {name_key(name): meant for name, meant in options.players.items()}
        self.headings: dict[str, str] = {}
        self.familiar = {*known.names, *self.meant}  # These names need no question.
        self._roles = {name_key(column): role for column, role in options.roles.items()}
        self.tables: list[TablePreview] = []
        self.other_games = 0
        self.group: ExportedGroup | None = None
        self._keys_of_names: dict[str, str] = {}
        self._game_count = 0

    def player(
        self, written: str, *, guest: bool = False, clean: Callable[[str], str] = clean_name
    ) -> str:
        """The key of the player of that name, however it is spelled."""
        if written not in self._keys_of_names:
            name = clean(written)
            self._keys_of_names[written] = key = player_key(name)
            self.add_player(key, FoundPlayer(name, guest))
        return self._keys_of_names[written]

    def add_player(self, key: str, player: FoundPlayer) -> None:
        self.players.setdefault(key, player)
        self.check_player_count(len(self.players))

    def check_player_count(self, count: int) -> None:
        if count > MAX_PLAYERS and not self.any_size:
            raise OverTheLimit(N_("The file names more than %(limit)s players."), limit=MAX_PLAYERS)

    @property
    def is_sheet(self) -> bool:
        return self.format in ("csv", "tsv", "xlsx")

    def chosen_role(self, heading: Cell) -> ColumnRole | None:
        """Goes by this import's options, or else by what the group has answered before."""
        key = name_key(heading.text)
        role = self._roles.get(key) or self._roles.get(name_key(heading.address))
        if role and any(map(str.isalpha, key)) and key not in self.known.names:
            self.headings[key] = role
        remembered = None if key in self.familiar else self.known.headings.get(key)
        # That a heading names nobody stays a question, so that its answer can be changed.
        return role or (None if remembered in (None, ColumnRole.IGNORE) else ColumnRole(remembered))

    def warn(self, where: str, reason: str) -> None:
        if len(self.warnings) < MAX_GAMES:
            self.warnings.append(Remark(where, reason))

    def ask(self, question: Question) -> str:
        return self.questions.setdefault(question.id, with_answer(question, self.options)).action

    def check(self, game: Game) -> Game:
        check_length_and_rules(game)
        return game

    def check_count(self, games: int) -> None:
        if games > MAX_GAMES and not self.any_size:
            raise OverTheLimit(
                N_(
                    "The file holds more than %(limit)s games. Split it, and import the parts. An "
                    "export from here can be imported whole with the command: "
                    "lama-scorer import FILE"
                ),
                limit=MAX_GAMES,
            )

    @contextmanager
    def one_game(self, where: str) -> Iterator[None]:
        """A fault inside skips that game, and the file goes on."""
        self._game_count += 1
        self.check_count(self._game_count)
        try:
            yield
        except BadGame as fault:
            self.skipped.append(Remark(fault.cell or where, fault.reason))
        except ScoringError as error:
            player = self.players.get(str(error.details.get("player")))
            reason = describe(AgainstTheRules(error, player.name if player else "?"))
            self.skipped.append(Remark(where, reason))
        except UnreadableFile:
            raise
        except Invalid as refusal:
            self.skipped.append(Remark(where, describe(refusal)))


@lru_cache(maxsize=MAX_PLAYERS)
def player_key(name: str) -> str:
    """The mark in front keeps a name from being taken for an id."""
    return f"@{name_key(name)}"
