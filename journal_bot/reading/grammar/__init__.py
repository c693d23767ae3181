"""What words are worth: days, figures and tags. What they mean in a sentence is learned."""

from .days import due_day, only_day, past_day, period, time_phrases
from .explicit_forms import explicit
from .odds import confidence, figures
from .tags import find_tags

__all__ = [
    "confidence",
    "due_day",
    "explicit",
    "figures",
    "find_tags",
    "only_day",
    "past_day",
    "period",
    "time_phrases",
]
