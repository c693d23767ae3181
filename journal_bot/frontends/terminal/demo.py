"""`journal-bot demo`: a reminder and the start of a review, on a journal that is thrown away."""

import tempfile
import threading
import tomllib
from datetime import timedelta
from pathlib import Path
from typing import Any

from journal_bot.cards import changes
from journal_bot.errors import JournalError
from journal_bot.frontends.terminal.console import progress, show
from journal_bot.frontends.terminal.prompt import Terminal
from journal_bot.journal import entries
from journal_bot.recall import embedder
from journal_bot.settings import Settings, load_settings
from journal_bot.shipped import DATA
from journal_bot.store import Store
from journal_bot.store.models import Card

_WAIT_FOR_DOWNLOAD_SECONDS = 35


def play(language: str) -> None:
    sample = tomllib.loads((DATA / "sample" / f"{language}.toml").read_text(encoding="utf-8"))
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        settings = load_settings().model_copy(update={"data_dir": Path(folder)})
        _fill(Store(settings), sample["entries"])
        download = threading.Thread(target=_fetch_embedder, args=[settings], daemon=True)
        download.start()
        download.join(_WAIT_FOR_DOWNLOAD_SECONDS)
        with Terminal.open(settings) as terminal:
            show(sample["opening"] + "\n")
            terminal.type(sample["new_entry"])
            show("\n" + sample["interlude"] + "\n")
            terminal.type("/review")
            terminal.converse()


def _fill(store: Store, samples: list[dict[str, Any]]) -> None:
    with store.transaction():
        journal = store.journal()
        for sample in samples:
            written_at = journal.now - timedelta(days=sample["days_ago"])
            entry = entries.record(journal, sample["text"], written_at, kind="decision")
            journal.entries.update(entry, outcome=sample.get("outcome"))
            if "card" in sample:
                changes.save(journal, entry, journal.cards.add(Card(id=entry.id, **sample["card"])))
    store.close()


def _fetch_embedder(settings: Settings) -> None:
    try:
        embedder.prepare(settings, progress)
    except JournalError as error:
        progress(str(error))
