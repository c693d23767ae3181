"""How the model has lately fared at each job, so that nobody waits for it over and over."""

from collections import defaultdict, deque
from datetime import datetime, timedelta
from typing import Literal

Trouble = Literal["slow", "down"]

_TIMEOUTS_BEFORE_A_REST = 2
_REST = timedelta(minutes=15)


class Health:
    """By prompt, since a small machine may be in time with a question and never with a draft."""

    def __init__(self) -> None:
        self.trouble: dict[str, Trouble] = {}
        self._timeouts: dict[str, deque[datetime]] = defaultdict(
            lambda: deque(maxlen=_TIMEOUTS_BEFORE_A_REST)
        )

    def note(self, prompt: str, trouble: Trouble, now: datetime) -> None:
        self.trouble[prompt] = trouble
        if trouble == "slow":
            self._timeouts[prompt].append(now)

    def clear(self, prompt: str) -> None:
        self.trouble.pop(prompt, None)
        self._timeouts.pop(prompt, None)

    def is_resting(self, prompt: str, now: datetime) -> bool:
        timeouts = self._timeouts[prompt]
        return len(timeouts) == _TIMEOUTS_BEFORE_A_REST and abs(now - timeouts[-1]) < _REST
