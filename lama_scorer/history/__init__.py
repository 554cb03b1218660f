"""What a group's games add up to: nights, standings, ratings, records, and a club's tables.

Start with `results`, which reads finished games, and `standings`, which ranks their players.
`nights` tells one evening and `review` any period. `tonight` follows the games that are on the
tables now, `draw` seats a club, and `demo` makes up a history.
"""
