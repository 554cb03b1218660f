"""The pages that look back, and the page of a club night.

`nights`, `periods`, `players`, `stories` and `club` each hold the views of one subject. `choices`
reads the period from an address, `charts` lays out the line charts, and `posters` says what a
shared picture shows. The templates are in templates/history.
"""

from . import club, filters, nights, periods, players, stories

blueprints = [module.blueprint for module in (filters, nights, periods, players, stories, club)]
