"""Writing files so that they appear whole or not at all."""

import errno
import os
import secrets
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

PRIVATE = 0o600
_ROOM_FOR_A_ROUND = 128 * 1024
_SECONDS_UNTIL_ABANDONED = 60 * 60


@contextmanager
def whole_file(target: Path, mode: int = 0o666) -> Iterator[Path]:
    """Yields a temporary file, which replaces the target once it is safely on disk.

    If the block fails, or removes the temporary file, the target stays as it was.
    """
    if target.exists() and not target.is_file():
        yield target  # A pipe or a device must not be replaced.
        return
    target = target.resolve()
    _remove_abandoned_files(target.parent)
    temporary = target.with_name(f".lama-{secrets.token_hex(8)}.partial")
    temporary.touch(PRIVATE if target.exists() else mode, exist_ok=False)
    try:
        yield temporary
        if temporary.exists():
            _put_in_place(temporary, target)
    finally:
        temporary.unlink(missing_ok=True)


def _remove_abandoned_files(folder: Path) -> None:
    """Removes the temporary files that a crash in the middle of a write has left behind."""
    with suppress(OSError):
        for temporary in folder.glob(".lama-*.partial*"):
            if temporary.stat().st_mtime < time.time() - _SECONDS_UNTIL_ABANDONED:
                temporary.unlink()


def _put_in_place(temporary: Path, target: Path) -> None:
    with temporary.open("rb+") as written:
        os.fsync(written.fileno())
    with suppress(OSError):  # There may be no earlier file, and FAT has no modes.
        shutil.copymode(target, temporary)
    temporary.replace(target)
    with suppress(OSError):  # Windows cannot open a folder.
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def write_error(folder: Path) -> OSError | None:
    """Tries a write and returns its error, as free space says nothing of quotas or permissions."""
    try:
        with tempfile.TemporaryFile(dir=folder) as probe:
            probe.write(bytes(_ROOM_FOR_A_ROUND))
    except OSError as error:
        return error
    return None


def is_out_of_room(error: BaseException | None) -> bool:
    return isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
