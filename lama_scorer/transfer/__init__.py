"""Files in and out: score sheets, the play logs of BG Stats and BoardGameGeek, and our exports.

An import has three steps, and `importing/running.py` is the place to start. `reading.py` tells the
format and parses the file into games. Whatever the file does not prove becomes a question
(`questions.py`). Once none is open, `importing` stores everything in one transaction.
`exporting.py` is the way out.
"""
