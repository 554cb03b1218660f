"""`lama-scorer import` and `lama-scorer undo-import`"""

import json
import shlex
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import IO, Any, NoReturn

import click

from lama_scorer.api.transfer.schemas import ImportQuestionSchema, ImportReportSchema
from lama_scorer.config import MAX_UPLOAD_BYTES
from lama_scorer.i18n import speaking
from lama_scorer.scorebook.limits import MAX_PAGE_SIZE
from lama_scorer.scorebook.stored_game import StoredGame
from lama_scorer.scoring import EDITIONS, MAX_FINISH, MIN_FINISH, USUAL_FINISH
from lama_scorer.storage.large_writes import large_write_transaction
from lama_scorer.transfer.errors import excerpt
from lama_scorer.transfer.exporting import is_export
from lama_scorer.transfer.importing.running import Progress, Report, check_size, run_import
from lama_scorer.transfer.importing.undoing import list_imports, undo_import
from lama_scorer.transfer.questions import (
    CHOICES,
    NO_PLAYER,
    ColumnRole,
    OpenQuestions,
    Options,
    Question,
)

from ..running import choose_group, group_option, in_app, terminal_language

_GAMES_SHOWN = 20
_DATE = click.DateTime(["%Y-%m-%d", "%d.%m.%Y"])


@click.command("import")
@click.argument("file", type=click.File("rb"))
@click.option("--dry-run", is_flag=True, help="Show what would happen, and change nothing.")
@click.option("--yes", "accept", is_flag=True, help="Take the proposals for all open questions.")
@click.option("--json", "as_json", is_flag=True, help="Print the report as JSON.")
@click.option(
    "--player",
    "players",
    nargs=2,
    multiple=True,
    metavar="WRITTEN MEANT",
    help="Read a name in the file as another player, or as '' for none. May be repeated.",
)
@click.option(
    "--role",
    "roles",
    type=(str, click.Choice([role.value for role in ColumnRole])),
    multiple=True,
    metavar="COLUMN ROLE",
    help=f"What a column, named by its top cell or heading, holds: {', '.join(ColumnRole)}.",
)
@click.option(
    "--numbers", type=click.Choice(list(CHOICES["numbers"])), help="Per round, or running."
)
@click.option("--plus", type=click.Choice(list(CHOICES["plus"])), help="What 5+5 means.")
@click.option("--date-order", type=click.Choice(list(CHOICES["date_order"])), help="Of 01/02/2026.")
@click.option(
    "--corrected",
    type=click.Choice(list(CHOICES["corrected"])),
    help="What to do with a game that may be one that is here.",
)
@click.option(
    "--unproved",
    type=click.Choice(list(CHOICES["unproved"])),
    help="What to do with games that the rules do not prove, such as unfinished ones.",
)
@click.option(
    "--date",
    type=_DATE,
    metavar="YYYY-MM-DD",
    help="Of games without a date of their own.",
)
@click.option("--edition", type=click.Choice(list(EDITIONS)), help="Of a sheet.")
@click.option(
    "--finish-at",
    type=click.IntRange(MIN_FINISH, MAX_FINISH),
    default=USUAL_FINISH,
    help="The total that ended a sheet's games.",
)
@click.option(
    "--any-size", is_flag=True, help="Lift the 25 MB limit, which never holds for our own exports."
)
@group_option
@in_app
def import_file(
    file: IO[bytes], dry_run: bool, as_json: bool, any_size: bool, wanted: str | None, **chosen: Any
) -> None:
    """Import a score sheet, a play log or an export. FILE may be - for standard input."""
    group_id = choose_group(wanted).id
    data = file.read(MAX_UPLOAD_BYTES + 1)
    if any_size := any_size or is_export(data):
        data += file.read()
    else:
        check_size(len(data))
    chosen |= {"players": dict(chosen["players"]), "listed": None if as_json else _GAMES_SHOWN}
    chosen["roles"] = {column: ColumnRole(role) for column, role in chosen["roles"]}
    chosen["date"] = chosen["date"] and chosen["date"].date()

    def finish(report: Report, store: Callable[[], None]) -> str:
        lines = (
            [json.dumps(ImportReportSchema().dump(report))]
            if as_json
            else _summary(report, dry_run)
        )
        text = "\n".join(lines)
        if not dry_run:
            with large_write_transaction(group_id):
                store()
        return text

    options = Options(**chosen)
    run = partial(run_import, group_id, data, finish=finish, dry_run=dry_run, any_size=any_size)
    may_ask = sys.stdin.isatty() and sys.stdout.isatty() and not as_json
    with speaking(terminal_language()):
        while questions := _open_questions(run(options=options)):
            if not may_ask:
                _stop_at(questions, as_json=as_json)
            # An answer may settle questions of other kinds, so one kind is asked at a time.
            asked = [question for question in questions if question.option == questions[0].option]
            options = replace(
                options, answers={**options.answers, **{q.id: _ask(q) for q in asked}}
            )


@click.command("undo-import")
@click.argument("import_id", required=False)
@group_option
@in_app
def undo(import_id: str | None, wanted: str | None) -> None:
    """Take an import back. Without an id, list the imports."""
    group_id = choose_group(wanted).id
    if import_id is None:
        for row in list_imports(group_id, MAX_PAGE_SIZE).items:
            click.echo(
                f"{row.id}  {row.created_at:%Y-%m-%d}  {row.format}  games: {row.game_count}"
            )
        return
    with large_write_transaction(group_id):
        undone = undo_import(group_id, import_id)
    for name, count in vars(undone).items():
        click.echo(f"{name.replace('_', ' ').capitalize()}: {count}")


def _open_questions(steps: Iterator[Progress | str]) -> Sequence[Question]:
    """Runs the import to its end, or up to the questions that stop it."""
    try:
        for step in steps:
            _show(step)
    except OpenQuestions as refusal:
        _show("")
        return refusal.questions
    return []


def _ask(question: Question) -> str:
    click.echo("\n".join(_question_lines(question)))
    if question.choices:
        for value, label in question.choices:
            click.echo(f"  {value}: {label}")
        choices = click.Choice([choice.value for choice in question.choices])
        return str(click.prompt("Answer", question.proposal, type=choices))
    if question.option == "date":
        return str(click.prompt("Date", question.proposal, type=_DATE).date())
    answer = click.prompt("A player's name, or - for no player", question.proposal or "-")
    return NO_PLAYER if answer == "-" else str(answer)


def _stop_at(questions: Sequence[Question], *, as_json: bool) -> NoReturn:
    if as_json:
        dumped = ImportQuestionSchema(many=True).dump(questions)
        click.echo(json.dumps({"code": OpenQuestions.code, "questions": dumped}))
    lines = ["Nothing was imported, as the file leaves questions open.", *_how_to_answer(questions)]
    raise click.ClickException("\n".join(lines))


def _question_lines(question: Question) -> Iterator[str]:
    yield f"{question.where}: {question.reason}"
    if question.before and question.after:
        yield f"  Here:        {_result(question.before)}"
        yield f"  In the file: {_result(question.after)}"


def _how_to_answer(questions: Sequence[Question]) -> Iterator[str]:
    for question in questions:
        yield from _question_lines(question)
        values = " or ".join(choice.value for choice in question.choices) or "YYYY-MM-DD"
        flag = f"--{question.option.replace('_', '-')} {values}"
        proposal = excerpt(question.proposal)
        if question.option == "roles":
            flag = "--role HEADING points, or --role HEADING ignore"
        elif question.name:
            flag = f"--player {shlex.quote(excerpt(question.name))} NAME, with '' for no player"
            proposal = {question.name: "a new player", NO_PLAYER: "no player"}.get(
                question.proposal, proposal
            )
        yield f"  Proposed: {proposal}. To answer, add {flag}."
    if questions:
        yield "To take the proposals, add --yes."


def _show(step: Progress | str) -> None:
    if sys.stderr.isatty():
        line = ""
        if isinstance(step, Progress):
            line = f"{step.stage} {step.done}{f' of {step.total}' if step.total else ''}"
        click.echo(f"\r{line:40}\r", err=True, nl=False)
    if step and isinstance(step, str):
        click.echo(step)


def _summary(report: Report, dry_run: bool) -> Iterator[str]:
    for table in report.tables if dry_run else ():
        roles = (f"{excerpt(c.heading) or c.cell} = {c.role}" for c in table.columns)
        yield f"{table.where}: {', '.join(roles)}"
    yield from map(_result, report.games)
    if report.imported > _GAMES_SHOWN:
        yield f"… and {report.imported - _GAMES_SHOWN} more"
    for label, remarks in (("Skipped", report.skipped), ("Warning", report.warnings)):
        for remark in remarks:
            yield f"{label}, {remark.where}: {remark.reason}".replace("\n", "\n    ")
    yield from _how_to_answer(report.questions)
    for player in report.players:
        if player.remembered:
            yield f"{player.written} is {player.name}, unless --player says otherwise."
    if names := {player.name: None for player in report.players if player.new}:
        yield f"New players: {', '.join(names)}"
    yield (
        f"{'Would import' if dry_run else 'Imported'}: {report.imported}. "
        f"Already here: {report.duplicates}. Skipped: {len(report.skipped)}. "
        f"Plays of other games: {report.other_games}."
    )
    if report.id:
        yield f"To take it back, run: lama-scorer undo-import {report.id}"


def _result(game: StoredGame) -> str:
    winners = [] if game.row.deleted else game.outcome.winners
    totals = ", ".join(
        " ".join(str(part) for part in (player.name, player.total) if part is not None)
        + " *" * (player.id in winners)
        for player in game.players
    )
    return f"{game.night}  {totals}{'  (deleted)' * game.row.deleted}"
