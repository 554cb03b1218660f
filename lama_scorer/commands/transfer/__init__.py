"""`lama-scorer import`, `undo-import`, `export`, `backup` and `restore`."""

from .backups import backup, restore
from .exports import export
from .imports import import_file, undo

commands = [import_file, undo, export, backup, restore]
