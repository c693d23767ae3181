"""LanceDB's usual build kills the process as it loads, on a processor without AVX2."""

import platform
from functools import cache
from importlib import import_module, metadata

from journal_bot.errors import JournalError


class NoSearch(JournalError):
    """Search cannot run on this machine as it is installed."""


def _lacks_avx2() -> bool:
    has = import_module("numpy._core._multiarray_umath").__cpu_features__
    return platform.machine().lower() in ("x86_64", "amd64") and not has["AVX2"]


@cache
def _has_compatible_build() -> bool:
    return any(metadata.distributions(name="lancedb-compat"))


def check() -> None:
    if _lacks_avx2() and not _has_compatible_build():
        raise NoSearch(
            "Search and reminders are off, because this processor has no AVX2. In the Python "
            "environment of journal-bot, run `pip uninstall lancedb` and then "
            "`pip install lancedb-compat`, and restart. Entries are still recorded."
        )
