"""Charts and reports for the bots, each made by a short-lived process.

Matplotlib's memory, and the seconds that a long report takes, stay out of the bots' own.
"""

import asyncio
from pathlib import Path
from typing import Literal

from journal_bot.background import in_own_process
from journal_bot.store import Journal

_DEADLINE_SECONDS = 600
_one_at_a_time = asyncio.Lock()


async def make(
    kind: Literal["chart", "report"], journal: Journal, path: Path, tag: str | None = None
) -> None:
    """Afterwards the file is missing only if something was forgotten while it was being made."""
    order = {
        "kind": kind,
        "path": path,
        "tag": tag,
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
                raise ChildProcessError(f"the {kind}'s process ended with {status}")
        except BaseException:
            path.unlink(missing_ok=True)
            raise
