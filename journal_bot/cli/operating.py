"""The commands that set the bots up and keep them running."""

import click

commands = click.Group()
