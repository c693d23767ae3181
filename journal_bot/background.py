"""Work that may block or fail, kept from taking the rest of the process with it."""

import asyncio
import logging
import threading
import traceback
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

log = logging.getLogger(__name__)
Result = TypeVar("Result")


def log_failure(doing: str, error: BaseException) -> None:
    """The kind of error and where it arose. Its message may hold a token or journal text."""
    frames = traceback.extract_tb(error.__traceback__)[-3:]
    places = " > ".join(f"{Path(frame.filename).name}:{frame.lineno}" for frame in frames)
    log.error("%s failed: %s at %s", doing, type(error).__name__, places)


@contextmanager
def surviving(doing: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        log_failure(doing, error)


async def in_own_thread(work: Callable[[], Result]) -> Result:
    """As `asyncio.to_thread`, for work so long that the process must not wait for it to exit."""
    future: Future[Result] = Future()

    def run() -> None:
        if future.set_running_or_notify_cancel():
            try:
                future.set_result(work())
            except BaseException as error:
                future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return await asyncio.wrap_future(future)
