"""The commands that set the bots up and keep them running."""

import click

commands = click.Group()


@commands.command()
def setup() -> None:
    """Make the two Telegram bots, and choose the review time and a model.

    It is safe to run again: Enter keeps each value, and nothing is saved until the end.
    """
    from journal_bot.frontends.cli.setup import set_up

    set_up()


@commands.command()
@click.option("--retry", is_flag=True, help="First queue again the work that was set aside.")
@click.pass_context
def doctor(context: click.Context, retry: bool) -> None:
    """Check that everything works, and say how to fix what does not."""
    from journal_bot.frontends.cli.doctor import examine

    context.exit(0 if examine(retry) else 1)


@commands.command()
def install_service() -> None:
    """Keep the bots running, as a systemd service of the current user."""
    from journal_bot.frontends.cli.service import install

    install()
