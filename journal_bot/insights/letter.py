"""A stretch of the journal in a few lines: the monthly letter, and "summarise my month"."""

from collections import Counter
from datetime import date

from journal_bot.cards import catalogue
from journal_bot.store import Journal
from journal_bot.store.models import Card, Entry
from journal_bot.store.records import records
from journal_bot.texts import Text
from journal_bot.texts import letter as texts
from journal_bot.words import clip

_MOST_READ = 2000


def about(journal: Journal, first: date, last: date) -> list[Text]:
    """Nothing, if nothing was decided."""
    decisions, total = journal.entries.decided_between(first, last, _MOST_READ)
    if not decisions:
        return []
    cards = [
        card for each in records(journal, [d.id for d in decisions]) if (card := each.kept_card)
    ]
    lines = [
        texts.OPENING(first=first, last=last, n=total, cards=len(cards)),
        _forecasts(decisions),
        _rule(journal, decisions, cards),
    ]
    return [line for line in lines if line]


def _forecasts(decisions: list[Entry]) -> Text | None:
    forecasts = [(each.forecast, each.outcome) for each in decisions if each.forecast is not None]
    scored = [(sure, outcome == "yes") for sure, outcome in forecasts if outcome in ("yes", "no")]
    if not scored:
        return texts.FORECASTS_OPEN(n=len(forecasts)) if forecasts else None
    sure = sum(sure for sure, _ in scored) / len(scored)
    return texts.FORECASTS(n=len(scored), true=sum(held for _, held in scored), sure=f"{sure:.0%}")


def _rule(journal: Journal, decisions: list[Entry], cards: list[Card]) -> Text | None:
    """The lesson that was met most: saved, merged, brought back, or under one pattern."""
    shown = journal.reminders.of_entries([each.id for each in decisions])
    met = {(each.card_id, each.entry_id) for each in shown if each.helpful is not False}
    met |= {(card.merged_into or card.id, card.id) for card in cards}
    rules = {id: card for id, _ in met if (card := journal.cards.get(id)) and card.reminds}

    def kind(card: Card) -> object:
        return catalogue.pattern_named(card.pattern or "") or card.id

    times = Counter(kind for kind, _ in {(kind(rules[id]), at) for id, at in met if id in rules})
    if not times:
        return None
    card = max(rules.values(), key=lambda card: (times[kind(card)], card.id))
    lesson = clip(card.lesson or card.action or "", 200)
    if (n := times[kind(card)]) == 1:
        return texts.LESSON(text=lesson)
    if pattern := catalogue.pattern_named(card.pattern or ""):
        return texts.PATTERN(n=n, name=pattern.name(journal.language), text=lesson)
    return texts.RULE(n=n, text=lesson)
