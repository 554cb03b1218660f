"""The database: its tables, its transactions, and the care of SQLite's files.

Start with `database` and `models`, through which every request reads and writes; `formats` is the
JSON that games are stored in. The rest is for the host. `health` opens the database and names what
is wrong with it, `watch` keeps everybody out of a damaged file, and `backups` and `restore` bring
it back. These work on whole files, so they use `sqlite3` and not the session.
"""

from . import staleness  # noqa: F401  (Importing it makes it listen to the session.)
