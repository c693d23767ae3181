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
}

# Of a token. A field's tags are: 0 for none, then for each role its first token and its others.
ROLES: tuple[Role, ...] = get_args(Role)
FIELD_TAGS = 1 + 2 * len(ROLES)
VALUES = ("none", "due", "confidence", "decided", "topic", "period")
