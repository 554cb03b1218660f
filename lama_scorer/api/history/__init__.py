"""The calls that look back, and those for the night that is going on.

`nights`, `seasons`, `statistics` and `tonight` each hold the views of one subject. `schemas` has
the filters and the figures that several of them share.
"""

from . import nights, seasons, statistics, tonight

blueprints = [nights.blueprint, tonight.blueprint, statistics.blueprint, seasons.blueprint]
