"""How the user has done before on decisions in the same area of life."""

from journal_bot.cards import catalogue
from journal_bot.journal.story import tell
from journal_bot.store import Journal
from journal_bot.store.models import Entry
from journal_bot.texts import Text
from journal_bot.texts import letter as texts

_MOST_READ = 300
_TELLING = 3


def on_such_decisions(journal: Journal, entry: Entry) -> Text | None:
    if not (area := catalogue.areas().get(_area(entry))):
        return None
    name = area.name(journal.language).lower()
    closed = journal.entries.closed(_MOST_READ)
    cards = {card.id: card for card in journal.cards.of_entries([each.id for each in closed])}

    def is_alike(other: Entry) -> bool:
        scene = cards[other.id].scene if other.id in cards else None
        return _area(other) == area.key or scene in (area.en, area.zh, area.key)

    alike = list(filter(is_alike, closed))
    scored = [e for e in alike if e.forecast is not None and e.outcome in ("yes", "no")]
    if len(scored) >= _TELLING:
        sure = sum(each.forecast or 0 for each in scored) / len(scored)
        true = sum(each.outcome == "yes" for each in scored)
        return texts.YOUR_FORECASTS(area=name, sure=f"{sure:.0%}", true=true, n=len(scored))
    verdicts = [cards[e.id].verdict for e in alike if e.id in cards and cards[e.id].verdict]
    if len(verdicts) > 1:
        return texts.YOUR_RESULTS(area=name, n=len(verdicts), worse=verdicts.count("worse"))
    return None


def _area(entry: Entry) -> str:
    return next(iter(tell(entry).areas), "")
