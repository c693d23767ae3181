"""Work that may block or fail, kept from taking the rest of the process with it."""

import asyncio
import json
import logging
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from pathlib import Path
from subprocess import DEVNULL, PIPE
from typing import Any, TypeVar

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


async def in_own_process(module: str, order: dict[str, Any], seconds: float) -> tuple[int, str]:
    """Run a module that reads its order as JSON, so that its memory and its crashes stay there.

    Returns its status and output, or raises TimeoutError. It never outlives the call.
    """
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", module),
        stdin=PIPE,  # any user of the machine can read a command line
        stdout=PIPE,
        stderr=DEVNULL,
        start_new_session=True,  # Ctrl-C should cancel the work, not look like a failure
    )
    try:
        async with asyncio.timeout(seconds):
            output, _ = await process.communicate(json.dumps(order, default=str).encode())
    finally:
        with suppress(ProcessLookupError):
            process.kill()
        status = await process.wait()
    return status, output.decode(errors="replace")
