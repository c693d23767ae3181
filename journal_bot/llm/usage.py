"""What each user's model calls have cost, by month."""

from typing import NamedTuple

from journal_bot.store import Journal


class Usage(NamedTuple):
    calls: int = 0
    tokens: int = 0


def usage_this_month(journal: Journal) -> Usage:
    row = journal.db.execute(
        "SELECT calls, tokens FROM usage WHERE user_id = ? AND month = ?", _key(journal)
    ).fetchone()
    return Usage(*row or ())


def may_use_model(journal: Journal) -> bool:
    settings = journal.settings
    return bool(settings.model) and usage_this_month(journal).tokens < settings.monthly_tokens


def count_call(journal: Journal, tokens: int) -> None:
    journal.db.execute(
        "INSERT INTO usage VALUES (?, ?, 1, ?) ON CONFLICT (user_id, month)"
        " DO UPDATE SET calls = calls + 1, tokens = tokens + excluded.tokens",
        [*_key(journal), tokens],
    )


def _key(journal: Journal) -> list[int | str]:
    return [journal.user.id, f"{journal.today:%Y-%m}"]
