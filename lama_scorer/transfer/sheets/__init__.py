"""Score sheets as families type them.

Start at `reading.py`, which runs the steps. `text.py` finds the cells of a text, and `tables.py`
cuts a sheet into tables. `columns.py` finds what each column holds, and `lines.py` turns every
shape of table into the same kind of lines. `splitting.py` groups the lines into games, and
`proving.py` checks each against the rules and the sheet's sums. `doubts.py` asks about those that
are not proved, and `dating.py` about missing dates. `cells.py` says what a single cell means.
"""
