"""The calls that look back: nights, players and statistics."""

from . import nights, players, statistics

blueprints = [nights.blueprint, players.blueprint, statistics.blueprint]
