"""The calls that look back, and those for the night that is going on.

`nights`, `seasons`, `statistics` and `tonight` each hold the views of one subject. `filters` reads
a period from an address, and `schemas` shapes the figures that several of them answer with.
"""

from . import nights, seasons, statistics, tonight

blueprints = [nights.blueprint, tonight.blueprint, statistics.blueprint, seasons.blueprint]
