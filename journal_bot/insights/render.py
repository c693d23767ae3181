"""The bots' report, made by a short-lived process: a long one takes seconds and much memory."""

import asyncio
from pathlib import Path

from journal_bot.background import in_own_process
from journal_bot.store import Journal

_DEADLINE_SECONDS = 600
_one_at_a_time = asyncio.Lock()


async def make(journal: Journal, path: Path) -> None:
    """Afterwards the file is missing only if something was forgotten while it was being made."""
    order = {
        "path": path,
        "data_dir": journal.settings.data_dir,
        "user_id": journal.user.id,
        "zone": journal.settings.timezone,
        "now": journal.now.isoformat(),
    }
    async with _one_at_a_time:
        try:
            status, _ = await in_own_process(
                "journal_bot.insights.worker", order, _DEADLINE_SECONDS
            )
            if status:
                raise ChildProcessError(f"the report's process ended with {status}")
        except BaseException:
            path.unlink(missing_ok=True)
            raise
