"""The calls that keep score.

`whole`, `rounds`, `seats` and `versions` hold the views; start with `rounds`. The schemas for what
a client sends are in `requests`, and those for what it gets back in `answers`.
"""

from . import rounds, seats, versions, whole

blueprints = [whole.blueprint, rounds.blueprint, seats.blueprint, versions.blueprint]
