"""Charts and reports for the bots, each made by a short-lived process.

Matplotlib's memory, and the seconds that a long report takes, stay out of the bots' own.
"""

import asyncio
import json
import sys
from contextlib import suppress
from pathlib import Path
from subprocess import DEVNULL, PIPE
from typing import Literal

from journal_bot.store import Journal

_DEADLINE_SECONDS = 600
_one_at_a_time = asyncio.Lock()


async def make(
    kind: Literal["chart", "report"], journal: Journal, path: Path, tag: str | None = None
) -> None:
    """Afterwards the file is missing only if something was forgotten while it was being made."""
    order = {
        "kind": kind,
        "path": str(path),
        "tag": tag,
        "data_dir": str(journal.settings.data_dir),
        "user_id": journal.user.id,
        "zone": journal.settings.timezone,
        "now": journal.now.isoformat(),
    }
    async with _one_at_a_time:
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", "journal_bot.insights.worker"),
            stdin=PIPE,  # any user of the machine can read a command line
            stdout=DEVNULL,
            stderr=DEVNULL,
            start_new_session=True,  # Ctrl-C should cancel the work, not look like a failure
        )
        try:
            async with asyncio.timeout(_DEADLINE_SECONDS):
                await process.communicate(json.dumps(order).encode())
        finally:
            with suppress(ProcessLookupError):
                process.kill()
            if await process.wait():
                path.unlink(missing_ok=True)
    if process.returncode:
        raise ChildProcessError(f"the {kind}'s process ended with {process.returncode}")
