"""For `gunicorn wsgi:app` and `flask --app wsgi db …`."""

from lama_scorer.app import create_app

app = create_app()
