"""Keeps LanceDB's freed memory from staying in the process.

glibc gives each of LanceDB's threads a heap of its own, and each keeps its peak: some 140 MB in
all at 10,000 cards. Elsewhere these functions do nothing.
"""

import ctypes
import sys

_M_ARENA_MAX = -8


def _call_glibc(function: str, *arguments: int) -> None:
    if sys.platform == "linux" and (call := getattr(ctypes.CDLL(None), function, None)):
        call(*arguments)


def share_one_heap() -> None:
    _call_glibc("mallopt", _M_ARENA_MAX, 1)


def give_back_freed_memory() -> None:
    _call_glibc("malloc_trim", 0)
