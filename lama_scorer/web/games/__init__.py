"""The pages that keep score."""

from . import pages

blueprints = [pages.blueprint]
