"""What a group does: its games, rounds, seats, players and keys, and the record of changes.

Start at `stored_game`, which reads a game from its row and writes a changed one back, and go on
to `rounds`. `arrivals` takes in a game under its sender's id, `merging` joins two copies of one
game, and `twins` finds a game that is here under another id. Functions that write expect to run
inside a `write_transaction`.
"""
