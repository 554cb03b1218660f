"""The transfer commands."""

import click

commands: list[click.Command] = []
