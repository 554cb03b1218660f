"""What the API and the pages share, and what a running server does besides answering them.

Start with `access`, which says who is asking and limits wrong guesses, and `problems`, which turns
any error into an answer. `guards` holds the checks and headers of every request, `addresses` finds
the address that phones can reach, `listening` sets up the built-in server, and `daily_backups` runs
beside it.
"""
