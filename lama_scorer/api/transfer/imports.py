"""Importing a file, and undoing that."""

import json
from collections.abc import Callable, Iterator
from functools import partial

from flask import Response, jsonify, request, stream_with_context
from marshmallow import EXCLUDE, ValidationError

from lama_scorer.config import MAX_UPLOAD_BYTES
from lama_scorer.scorebook.keys import Role
from lama_scorer.scorebook.paging import Page, PageQuery
from lama_scorer.server.access import group_id, requires
from lama_scorer.server.problems import InvalidFields, problem_for
from lama_scorer.storage.large_writes import large_write_transaction
from lama_scorer.storage.models import Import
from lama_scorer.transfer.importing.running import Progress, Report, check_size, run_import
from lama_scorer.transfer.importing.undoing import Undone, list_imports, undo_import
from lama_scorer.transfer.questions import OpenQuestions, Options

from ..fields import PagingSchema
from ..resource import Resource
from ..writes import current_attempt, is_dry_run, repeated_response, writes
from .schemas import (
    ImportPageSchema,
    ImportQuery,
    ImportQuerySchema,
    ImportQuestionSchema,
    ImportReportSchema,
    UndoneImportSchema,
)

blueprint = Resource("imports", "Score sheets, play logs and exports, brought in")

_FILE = {"schema": {"type": "string", "format": "binary"}}
_FORM = {"schema": {"type": "object", "properties": {"file": _FILE["schema"]}}}
_LINES = "application/x-ndjson"
_writes_much = partial(writes, transaction=large_write_transaction)


@blueprint.post("/imports")
@requires(Role.HOST)
@blueprint.arguments(ImportQuerySchema, location="query")
@blueprint.doc(
    requestBody={
        "required": True,
        "content": {"application/octet-stream": _FILE, "multipart/form-data": _FORM},
    },
    responses={200: {"content": {_LINES: {}}}},
)
@blueprint.response(200, ImportReportSchema)
def create(query: ImportQuery) -> Response:
    """Import a file, all or nothing

    The body is the file itself, of at most 25 MB and under any content type. Options that are too
    long for an address go in a multipart form, beside the file in its field `file`. While a
    question is open, nothing is stored: the answer is 409 `open_questions`, with the `questions`.
    """
    data = _body()
    if request.mimetype == "multipart/form-data" and (file := request.files.get("file")):
        data, query = file.read(), _with_form_fields()
    steps = _steps(data, query, dry_run=is_dry_run())
    if query.progress:
        unbuffered = {"X-Accel-Buffering": "no"}
        return Response(stream_with_context(_lines(steps)), mimetype=_LINES, headers=unbuffered)
    (response,) = (step for step in steps if isinstance(step, Response))
    return response


# `_steps` applies `writes` to the storing alone: no lock is held while the file is read.
vars(create)["is_write"] = True


@blueprint.get("/imports")
@requires(Role.HOST)
@blueprint.arguments(PagingSchema, location="query")
@blueprint.response(200, ImportPageSchema)
def index(page: PageQuery) -> Page[Import]:
    """List the imports that can be undone, newest first"""
    return list_imports(group_id(), page.limit, page.cursor)


@blueprint.delete("/imports/<import_id>")
@requires(Role.HOST)
@_writes_much
@blueprint.response(200, UndoneImportSchema)
def undo(import_id: str) -> Undone:
    """Undo an import, sparing games corrected or delivered since, and players still in use"""
    return undo_import(group_id(), import_id)


def _body() -> bytes:
    check_size(request.content_length or 0)
    # A body of unknown length is cut off at the limit without a word, so allow one byte more.
    request.max_content_length = request.max_form_memory_size = MAX_UPLOAD_BYTES + 1
    data = request.get_data()
    check_size(len(data))
    return data


def _with_form_fields() -> ImportQuery:
    written = request.args.to_dict() | request.form.to_dict()
    try:
        query: ImportQuery = ImportQuerySchema().load(written, unknown=EXCLUDE)
    except ValidationError as error:
        raise InvalidFields(error.messages_dict) from error
    return query


def _steps(data: bytes, options: Options, *, dry_run: bool) -> Iterator[Progress | Response]:
    def finish(report: Report, store: Callable[[], None]) -> Response:
        response = jsonify(ImportReportSchema().dump(report))

        @_writes_much
        def stored() -> Response:
            store()
            return response

        return response if dry_run else stored()

    attempt = None if dry_run else current_attempt(group_id())
    if attempt and (repeated := repeated_response(attempt)):
        yield repeated
        return
    try:
        yield from run_import(group_id(), data, options, finish, dry_run=dry_run)
    except OpenQuestions as refusal:
        refusal.members = {"questions": ImportQuestionSchema(many=True).dump(refusal.questions)}
        raise


def _lines(steps: Iterator[Progress | Response]) -> Iterator[str]:
    """The status has been sent by the time that anything fails, so a problem is a line too."""
    try:
        for step in steps:
            line = (
                {"progress": step._asdict()}
                if isinstance(step, Progress)
                else {"report": step.json}
            )
            yield json.dumps(line) + "\n"
    except Exception as error:
        yield json.dumps({"problem": problem_for(error).as_json().json}) + "\n"
