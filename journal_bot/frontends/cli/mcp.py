"""The command that opens the owner's journal to AI tools."""

import click

from journal_bot.errors import JournalError
from journal_bot.frontends.terminal.console import open_store, progress

commands = click.Group()


@commands.command()
def mcp() -> None:
    """Serve your lessons to an AI tool, as an MCP server on stdio."""
    import asyncio
    from importlib.util import find_spec

    if find_spec("mcp") is None:
        raise JournalError(
            "This needs the mcp extra. In the checkout, run: uv run --extra mcp journal-bot mcp"
        )
    from journal_bot.frontends.mcp.server import serve

    asyncio.run(serve(open_store(), progress))
