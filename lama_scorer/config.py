"""Settings, read from the environment. docs/hosting.md describes each one."""

import os
import secrets
import tempfile
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from flask import current_app
from platformdirs import user_data_path
from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from lama_scorer.errors import SetupError
from lama_scorer.files import PRIVATE, whole_file

DEFAULT_PORT = 8040
MAX_BODY_BYTES = 64 * 1024
MAX_UPLOAD_BYTES = 25 * 1024 * 1024
MIN_SECRET_LENGTH = 32


@dataclass(frozen=True)
class Settings:
    data_dir: Path
    database_url: URL
    secret_key: str
    public_url: str | None
    trusted_proxies: int
    open_signup: bool
    rate_limit_storage: str
    backup_dir: Path | None = None  # None means `backups` beside the database.

    @property
    def sqlite_path(self) -> Path | None:
        is_sqlite = self.database_url.get_backend_name() == "sqlite"
        return Path(self.database_url.database or "") if is_sqlite else None


def load_settings(environ: Mapping[str, str] = os.environ, *, read_only: bool = False) -> Settings:
    """Reads the settings. With `read_only`, nothing is written to the data folder."""
    folder = environ.get("LAMA_DATA_DIR") or user_data_path("lama-scorer", appauthor=False)
    data_dir = Path(folder).expanduser().absolute()
    database_url, secret_key = environ.get("LAMA_DATABASE_URL"), environ.get("LAMA_SECRET_KEY")
    if secret_key and len(secret_key) < MIN_SECRET_LENGTH:
        raise SetupError(f"LAMA_SECRET_KEY must have at least {MIN_SECRET_LENGTH} characters.")
    if read_only:
        secret_key = secrets.token_urlsafe(MIN_SECRET_LENGTH)
    try:
        if not (read_only or (database_url and secret_key)):
            _prepare_folder(data_dir)
        secret_key = secret_key or _stored_secret(data_dir / "secret")
    except OSError as error:
        raise SetupError(
            f"The data folder {data_dir} cannot be written ({error.strerror}). "
            "Set LAMA_DATA_DIR to a folder that you may write to."
        ) from error
    backup_dir = environ.get("LAMA_BACKUP_DIR")
    return Settings(
        data_dir=data_dir,
        database_url=_database_url(database_url, data_dir),
        secret_key=secret_key,
        public_url=_public_url(environ.get("LAMA_PUBLIC_URL")),
        trusted_proxies=_proxy_count(environ.get("LAMA_TRUSTED_PROXIES") or "0"),
        open_signup=_is_on(environ.get("LAMA_OPEN_SIGNUP") or "0"),
        rate_limit_storage=environ.get("LAMA_RATE_LIMIT_STORAGE") or "memory://",
        backup_dir=Path(backup_dir).expanduser().absolute() if backup_dir else None,
    )


def settings() -> Settings:
    """Returns the settings of the running app."""
    current: Settings = current_app.config["SETTINGS"]
    return current


def _prepare_folder(folder: Path) -> None:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    tempfile.TemporaryFile(dir=folder).close()


def _stored_secret(path: Path) -> str:
    if not path.exists() or not path.stat().st_size:
        with whole_file(path, PRIVATE) as temporary:
            temporary.write_text(secrets.token_urlsafe(MIN_SECRET_LENGTH))
            with suppress(OSError):
                # A link never overwrites, so workers that start together agree on one secret.
                os.link(temporary, path)
            if path.exists() and path.stat().st_size:
                temporary.unlink()
    return path.read_text().strip()


def _database_url(written: str | None, data_dir: Path) -> URL:
    if not written:
        return URL.create("sqlite", database=str(data_dir / "lama.sqlite3"))
    hint = "LAMA_DATABASE_URL must look like postgresql://user@host/name or sqlite:///file."
    try:
        url = make_url(written)
    except (ArgumentError, ValueError) as error:
        raise SetupError(hint) from error
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() != "sqlite" or url.database in (None, "", ":memory:"):
        raise SetupError(hint)
    return url.set(database=str(Path(str(url.database)).absolute()))


def _public_url(written: str | None) -> str | None:
    if not written:
        return None
    parts = urlsplit(written)
    if parts.scheme not in ("http", "https") or not parts.netloc or parts.path.strip("/"):
        raise SetupError("LAMA_PUBLIC_URL must look like https://lama.example.org, with no path.")
    return f"{parts.scheme}://{parts.netloc.lower()}"


def _proxy_count(written: str) -> int:
    if not written.isdecimal():
        raise SetupError("LAMA_TRUSTED_PROXIES must be the number of proxies in front, such as 1.")
    return int(written)


def _is_on(written: str) -> bool:
    if written.lower() not in ("1", "true", "yes", "on", "0", "false", "no", "off"):
        raise SetupError("LAMA_OPEN_SIGNUP must be 1 or 0.")
    return written.lower() in ("1", "true", "yes", "on")
