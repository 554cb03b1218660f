"""The history calls."""

from .resource import Resource

blueprints: list[Resource] = []
