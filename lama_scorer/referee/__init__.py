"""Answers to rules questions. Start reading at `advice.consult`, which answers one question.

`rulings` holds the texts, and `search` finds the nearest ones with a `classifier` that was trained
on example questions. `cases` reads the cards that a question names, and has `scoring` work them
out. Any reader of free text will sometimes be wrong, so a ruling is a statement that is true
whatever was asked, and only `scoring` says yes, no or a sum.
"""
