"""The demo commands."""

import click

commands: list[click.Command] = []
