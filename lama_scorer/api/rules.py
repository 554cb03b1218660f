"""The rules calls."""

from .resource import Resource

blueprints: list[Resource] = []
