"""The process that `render.make` starts. Its order comes as JSON on standard input."""

import json
import os
import sys
from datetime import datetime
from pathlib import Path

from journal_bot.insights import report
from journal_bot.settings import Settings
from journal_bot.store import Store


def main(path: str, data_dir: str, user_id: int, zone: str | None, now: str) -> None:
    if sys.platform != "win32":
        os.nice(10)
    settings = Settings(data_dir=Path(data_dir), timezone=zone)
    store = Store(settings, lambda: datetime.fromisoformat(now))
    # Opened before the journal is read: whatever is forgotten from here on takes the file with it.
    with Path(path).open("wb") as file:
        report.write(store.journal(user_id), file)


if __name__ == "__main__":
    main(**json.load(sys.stdin))
