"""The outputs of the reader's network, in order. Training and reading share them."""

from typing import get_args

from journal_bot.reading.reading import Asks, Kind, Place, Role, Says, Verdict

KINDS: tuple[Kind, ...] = get_args(Kind)
SAYS: tuple[Says, ...] = get_args(Says)
ASKS: tuple[Asks, ...] = get_args(Asks)
PLACES: tuple[Place, ...] = get_args(Place)
VERDICTS: tuple[Verdict, ...] = get_args(Verdict)
# Of a whole text.
CHOICES: dict[str, tuple[str, ...]] = {
    "kind": KINDS,
    "says": SAYS,
    "asks": ASKS,
    "count": ("one", "several"),
    "answer": ("none", "yes", "no"),  # to "did it come true?"
}

# A text gives evidence for these, which adds up over an entry and its answers.
EVIDENCE: dict[str, tuple[str, ...]] = {
    "patterns": (
        *("planning-fallacy", "hidden-costs", "unchecked-claim", "overconfidence", "sunk-cost"),
        *("rushed", "heat-of-the-moment", "following-the-crowd", "anchoring", "ignored-warning"),
        *("avoided-conversation", "overcommitment", "put-off", "too-cautious", "no-fallback"),
        *("unclear-agreement", "tested-small", "checked-first", "asked-for-help"),
        *("left-a-margin", "spoke-up", "stopped-in-time"),
    ),
    "areas": (
        *("work", "money", "home", "health", "family"),
        *("friends", "travel", "learning", "shopping", "leisure"),
    ),
    "verdicts": VERDICTS,
}

# Of a token. A field's tags are: 0 for none, then for each role its first token and its others,
# then one for the token after a part, so that where a part ends is learned too.
ROLES: tuple[Role, ...] = get_args(Role)
AFTER = 1 + 2 * len(ROLES)
FIELD_TAGS = AFTER + 1
VALUES = ("none", "due", "confidence", "decided", "topic", "period")
