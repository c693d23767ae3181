"""One running pair of bots for each data directory."""

from collections.abc import Iterator
from contextlib import contextmanager

from filelock import FileLock, Timeout

from journal_bot.errors import JournalError
from journal_bot.settings import Settings


@contextmanager
def only_instance(settings: Settings) -> Iterator[None]:
    """Held by `run`, and by whatever must not happen beside it. A crash releases it."""
    try:
        held = FileLock(settings.data_dir / "run.lock").acquire(timeout=0.3)
    except Timeout:
        raise JournalError(
            f"journal-bot is already running on {settings.data_dir}. Stop it first."
        ) from None
    with held:
        yield
