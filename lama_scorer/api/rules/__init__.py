"""The calls that settle disputes: `referee` needs no key, and `house_rulings` are a group's own."""

from . import house_rulings, referee

blueprints = [referee.blueprint, house_rulings.blueprint]
