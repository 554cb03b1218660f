"""From the games of a file to the database, and back out again.

Start at `running.py`. `plan.py` works out what would change, without a lock: `names.py` says who
is who, `arrivals.py` gives each game an id and a night, and `duplicates.py` asks about those that
`matching.py` finds in the group. `group_data.py` handles what an export holds besides games.
"""
