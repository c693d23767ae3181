"""What each user's model calls have cost, by month."""

from typing import NamedTuple

from journal_bot.store import Journal


class Usage(NamedTuple):
    calls: int = 0
    tokens: int = 0


def usage_this_month(journal: Journal) -> Usage:
    return Usage(*journal.model_use())


def may_use_model(journal: Journal) -> bool:
    settings = journal.settings
    return bool(settings.model) and usage_this_month(journal).tokens < settings.monthly_tokens
