"""Bringing what a file holds into a group: planning, staging, publishing and undoing."""
