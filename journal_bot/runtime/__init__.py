"""Runs the conversations durably: an inbox in front of them, and a queue of slow work behind."""

from journal_bot.runtime.engine import Engine

__all__ = ["Engine"]
