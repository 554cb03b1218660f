"""The health check, and the state of the backups."""

from marshmallow import Schema, fields

from lama_scorer.scorebook.keys import Role
from lama_scorer.server.access import public, requires
from lama_scorer.server.daily_backups import BackupStatus, backup_status
from lama_scorer.storage.health import check_storage

from .resource import Resource

blueprint = Resource("health", "Whether all is well")


class HealthSchema(Schema):
    status = fields.String(required=True)


class BackupStatusSchema(Schema):
    automatic = fields.Boolean(required=True)
    last_made_at = fields.DateTime(required=True, allow_none=True)
    failure = fields.String(required=True, allow_none=True)
    folder = fields.String(required=True, allow_none=True)


@blueprint.get("/health")
@public
@blueprint.response(200, HealthSchema)
def show() -> dict[str, str]:
    """Whether rounds can be saved

    If not, the 503 names the cause: a full disk, or a damaged, emptied or unreachable database.
    """
    check_storage()
    return {"status": "ok"}


@blueprint.get("/backups")
@requires(Role.HOST)
@blueprint.response(200, BackupStatusSchema)
def backups() -> BackupStatus:
    """Whether the server makes backups by itself, when it last did, and why the latest failed"""
    return backup_status()
