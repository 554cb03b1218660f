"""Score sheets as families type them. Start at `reading.py`, which runs the steps.

1. `text.py` finds the cells of a text, and `cells.py` says what one cell means.
2. `tables.py` cuts a tab into tables, and `columns.py` finds what each column holds.
3. `lines.py` turns every shape of table into the same kind of lines. `titles.py` adds what stands
   above them, and `cleaning.py` takes out other games, minus signs and unused lines.
4. `splitting.py` groups the lines into games, and `proving.py` checks each by the rules.
5. `score_columns.py`, `names.py`, `numbers.py`, `doubts.py` and `dating.py` ask about whatever is
   not proved.
"""
