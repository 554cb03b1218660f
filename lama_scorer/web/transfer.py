"""The page for importing and exporting."""

from flask import Blueprint, render_template, request

from lama_scorer.config import MAX_UPLOAD_BYTES
from lama_scorer.i18n import describe
from lama_scorer.scorebook.keys import Role
from lama_scorer.scorebook.limits import EARLIEST_YEAR, LATEST_YEAR
from lama_scorer.scorebook.players import list_players
from lama_scorer.scoring import MAX_FINISH, MIN_FINISH, USUAL_FINISH
from lama_scorer.server.access import group_id, requires
from lama_scorer.transfer.errors import FileTooLarge
from lama_scorer.transfer.importing.undoing import list_imports
from lama_scorer.transfer.questions import choices_of

blueprint = Blueprint("transfer_pages", __name__)
blueprints = [blueprint]
_IMPORTS_PER_PAGE = 10


@blueprint.get("/transfer")
@requires(Role.PLAYER)
def transfer() -> str:
    return render_template(
        "transfer/page.html",
        imports=list_imports(group_id(), _IMPORTS_PER_PAGE, request.args.get("cursor")),
        players=list_players(group_id()),
        max_bytes=MAX_UPLOAD_BYTES,
        too_large=describe(FileTooLarge(megabytes=MAX_UPLOAD_BYTES // 2**20)),
        readings=choices_of("numbers"),
        days={"min": f"{EARLIEST_YEAR}-01-01", "max": f"{LATEST_YEAR}-12-31"},
        finish={"min": MIN_FINISH, "max": MAX_FINISH, "value": USUAL_FINISH},
    )
