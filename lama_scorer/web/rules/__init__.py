"""The referee's pages."""

from .pages import blueprint

blueprints = [blueprint]
