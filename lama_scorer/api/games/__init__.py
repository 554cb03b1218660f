"""The calls that keep score."""

from . import changes, rounds, seats, whole

blueprints = [whole.blueprint, rounds.blueprint, seats.blueprint, changes.blueprint]
