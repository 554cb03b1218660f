"""The rules pages."""

from flask import Blueprint

blueprints: list[Blueprint] = []
