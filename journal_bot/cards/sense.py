"""What the local encoder can tell of a model's words. Each call blocks.

It knows a change of subject, and advice that says nothing. It does not know a statement from its
opposite, which is the second call's job. Until it has downloaded, it finds no fault.
"""

from collections.abc import Iterable
from datetime import date

from journal_bot import encoder
from journal_bot.reading import reader


def strays(text: str, sources: Iterable[str], least: float) -> bool:
    """Whether the text's cosine with every one of the sources is below `least`."""
    if not reader.is_ready():
        return False
    encode = encoder.load().encode
    own = encode(text).pooled()
    others = (encode(source).pooled() for source in sources)
    return all(own @ other < least * ((own @ own) * (other @ other)) ** 0.5 for other in others)


def is_vague(advice: str, today: date) -> bool:
    return reader.read(advice, today).says == "vague"
