"""How the model has lately fared at each job, so that nobody waits for it over and over."""

from collections import Counter
from datetime import datetime, timedelta
from typing import Literal

Trouble = Literal["slow", "down"]

_TIMEOUTS_BEFORE_A_REST = 2
_REST = timedelta(minutes=15)


class Health:
    """By prompt, since a small machine may be in time with a question and never with a draft."""

    def __init__(self) -> None:
        self.trouble: dict[str, Trouble] = {}
        self._timeouts = Counter[str]()
        self._last_timeout: dict[str, datetime] = {}

    def note(self, prompt: str, trouble: Trouble, now: datetime) -> None:
        self.trouble[prompt] = trouble
        if trouble == "slow":
            self._timeouts[prompt] += 1
            self._last_timeout[prompt] = now

    def clear(self, prompt: str) -> None:
        self.trouble.pop(prompt, None)
        del self._timeouts[prompt]

    def is_resting(self, prompt: str, now: datetime) -> bool:
        keeps_timing_out = self._timeouts[prompt] >= _TIMEOUTS_BEFORE_A_REST
        return keeps_timing_out and abs(now - self._last_timeout[prompt]) < _REST
