"""What a group's games add up to: nights, standings, ratings, records, and a club's tables.

Start with `results`, which reads finished games, and `standings`, which ranks and rates their
players. `nights` sums up one evening, `review` any period and `story` one game. `tonight` follows
the games that are on the tables now, `draw` seats a club, and `demo` makes up a history.
"""
