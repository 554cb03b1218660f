"""The pages that keep score. Start with `pages`; `change_record` puts a game's changes in words."""

from . import pages

blueprints = [pages.blueprint]
