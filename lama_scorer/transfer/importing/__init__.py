"""From the games of a file to the database, and back out again.

Start at `running.py`. `plan.py` works out what would change, without a lock: `names.py` says who
is who, and `matching.py` which games are here already. `group_data.py` handles what an export
holds besides games.
"""
