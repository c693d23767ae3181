"""What a message says about its dates, confidence and tags, in English or Chinese, with no model.

A value that the writer did not mean is worse than one missed, so each needs a cue beside it.
"""

from .confidence import read_confidence
from .patterns import warm_up
from .questions import asks_journal, topic_of
from .reading import Reading, read, without_bookkeeping
from .replies import read_correction, read_date
from .splitting import split_decisions

__all__ = [
    "Reading",
    "asks_journal",
    "read",
    "read_confidence",
    "read_correction",
    "read_date",
    "split_decisions",
    "topic_of",
    "warm_up",
    "without_bookkeeping",
]
