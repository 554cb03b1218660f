"""The transfer calls."""

from .resource import Resource

blueprints: list[Resource] = []
