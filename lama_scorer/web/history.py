"""The history pages."""

from flask import Blueprint

blueprints: list[Blueprint] = []
