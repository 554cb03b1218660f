"""The transfer pages."""

from flask import Blueprint

blueprints: list[Blueprint] = []
