"""Importing and exporting."""

from . import exports, imports

blueprints = [imports.blueprint, exports.blueprint]
