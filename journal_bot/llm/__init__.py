"""The optional chat model."""

from journal_bot.llm.model import LANGUAGE_NAMES, ChatModel, excerpt, instructions
from journal_bot.llm.usage import Usage, may_use_model, usage_this_month

__all__ = [
    "LANGUAGE_NAMES",
    "ChatModel",
    "Usage",
    "excerpt",
    "instructions",
    "may_use_model",
    "usage_this_month",
]
