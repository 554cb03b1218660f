"""The pages that look back: nights, stories, players and the leaderboard."""

from . import formats, nights, players, statistics

blueprints = [formats.blueprint, nights.blueprint, players.blueprint, statistics.blueprint]
