"""Commands that hold a conversation: the Telegram bots, the terminal chat, the demo."""

import logging
import os

import click

from journal_bot.frontends.terminal.console import open_store, progress

commands = click.Group()


def bots_or_chat(context: click.Context) -> None:
    from journal_bot.settings import load_settings

    settings = load_settings()
    if settings.recorder_token or settings.reviewer_token:
        context.invoke(run)
    else:
        progress("To use this from Telegram, run: journal-bot setup")
        context.invoke(chat)


@commands.command()
def run() -> None:
    """Run the two Telegram bots and the weekly review, and serve any agents."""
    from journal_bot.frontends.cli import agent_service
    from journal_bot.frontends.telegram.service import serve

    handler = logging.StreamHandler()
    handler.setFormatter(logging.Formatter("%(asctime)s %(message)s", "%Y-%m-%d %H:%M:%S"))
    log = logging.getLogger("journal_bot")
    log.addHandler(handler)
    log.setLevel(logging.INFO)
    store = open_store()
    has_a_token = store.settings.recorder_token or store.settings.reviewer_token
    if not has_a_token and agent_service.is_wanted(store):
        agent_service.run_alone(store)
    else:
        with agent_service.beside_the_bots(store):
            serve(store)


@commands.command()
def chat() -> None:
    """Record and review in the terminal. Takes piped lines too."""
    from journal_bot.frontends.terminal.prompt import Terminal
    from journal_bot.settings import load_settings

    # The search model downloads in the background, where a bar would run through the prompt.
    os.environ.setdefault("HF_HUB_DISABLE_PROGRESS_BARS", "1")
    with Terminal.open(load_settings()) as terminal:
        terminal.greet()
        terminal.converse()


@commands.command()
@click.option("--language", type=click.Choice(["en", "zh"]), help="By default, that of LANG.")
def demo(language: str | None) -> None:
    """Try the terminal chat on a throwaway sample journal."""
    from journal_bot.frontends.terminal.demo import play

    play(language or ("zh" if os.environ.get("LANG", "").startswith("zh") else "en"))
