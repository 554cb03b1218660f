"""Reading a score sheet without a database. In a text, a slash between spaces ends a line."""

from typing import NamedTuple

from lama_scorer.scorebook.text import name_key
from lama_scorer.scoring import replay
from lama_scorer.transfer.findings import Findings, Known
from lama_scorer.transfer.questions import Options
from lama_scorer.transfer.reading import read_file


class Read(NamedTuple):
    games: list
    findings: Findings

    @property
    def results(self):
        names = {key: player.name for key, player in self.findings.players.items()}
        standings = (replay(found.game).standings for found in self.games)
        return [{names[one.player]: one.total for one in of_game} for of_game in standings]

    @property
    def days(self):
        """None stands for a date that had to be asked for."""
        asked = {one.proposal for one in self.findings.questions.values() if one.option == "date"}
        days = (found.started.isoformat()[:10] for found in self.games)
        return [None if day in asked else day for day in days]

    @property
    def questions(self):
        """The kinds of those that are open, but for the date."""
        asked = self.findings.questions.values()
        return {one.option for one in asked if one.answer is None} - {"date"}

    @property
    def told(self):
        remarks = (
            *self.findings.skipped,
            *self.findings.warnings,
            *self.findings.questions.values(),
        )
        warnings = (warning for found in self.games for warning in found.warnings)
        return " ".join([*(remark.reason for remark in remarks), *warnings])


def read_sheet(sheet, known=("Ida", "Per", "Liv"), **options):
    """The games as they are proposed, in a group that has the `known` players."""
    data = sheet if isinstance(sheet, bytes) else sheet.replace(" / ", "\n").encode()
    names = {name_key(name): name for name in known}
    findings = Findings(Options(**options), Known("Europe/Oslo", names))
    return Read(list(read_file(data, findings)), findings)
