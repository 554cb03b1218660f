"""For `gunicorn wsgi:app` and `flask --app wsgi db …`."""

from flask_migrate import Migrate

from lama_scorer.app import create_app
from lama_scorer.server.daily_backups import daily_backups
from lama_scorer.storage.database import db
from lama_scorer.storage.health import known_fault
from lama_scorer.storage.migrating import MIGRATIONS

app = create_app()
Migrate(app, db, directory=str(MIGRATIONS))
with app.app_context():
    if fault := known_fault():
        app.logger.error("%s", fault)
    if daily := daily_backups():
        # Only a process that serves gets a request, and by then gunicorn has forked it.
        app.before_request(daily.start)
