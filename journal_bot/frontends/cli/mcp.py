"""The command that opens the owner's journal, or an agent's, to AI tools."""

import click

from journal_bot.errors import JournalError
from journal_bot.frontends.terminal.console import open_store, progress

commands = click.Group()


@commands.command()
@click.option("--agent", metavar="NAME", help="Serve that agent's journal, and none of yours.")
def mcp(agent: str | None) -> None:
    """Serve your lessons to an AI tool, as an MCP server on stdio."""
    import asyncio
    from functools import partial
    from importlib.util import find_spec

    if find_spec("mcp") is None:
        raise JournalError(
            "This needs the mcp extra. In the checkout, run: uv run --extra mcp journal-bot mcp"
        )
    from journal_bot.agents import accounts
    from journal_bot.frontends.mcp.agent import AgentTools
    from journal_bot.frontends.mcp.server import Tools, serve

    store = open_store()
    tools = Tools if agent is None else partial(AgentTools, accounts.named(store, agent).name)
    asyncio.run(serve(store, progress, tools))
