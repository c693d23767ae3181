"""What an import added, or would add, and what it skipped."""

from dataclasses import dataclass
from datetime import date

from journal_bot.texts import Text
from journal_bot.texts import transfer as texts


@dataclass
class Summary:
    format: Text
    entries: int
    cards: int
    outcomes: int  # of entries that were already there
    files: int
    open: int
    days: tuple[date, date] | None
    skipped: dict[str, int]
    remarks: list[Text]
    edits: int = 0  # of entries that were already there

    @property
    def adds_anything(self) -> bool:
        return bool(self.entries or self.cards or self.outcomes or self.files or self.edits)

    def lines(self, done: bool) -> list[Text]:
        if not self.adds_anything:
            lines = [texts.NOTHING_NEW(format=self.format)]
        else:
            headline = texts.IMPORTED if done else texts.WOULD_IMPORT
            lines = [headline(n=self.entries, format=self.format)]
        if self.days:
            first, last = map(str, self.days)
            lines.append(texts.ON_DAY(day=first) if first == last else texts.DAYS(a=first, b=last))
        counted = [
            (texts.CARDS, self.cards),
            (texts.FILES, self.files),
            (texts.OUTCOMES, self.outcomes),
            (texts.FOR_REVIEW, self.open),
            *((texts.SKIPPED[reason], count) for reason, count in self.skipped.items()),
        ]
        return [*lines, *(text(n=count) for text, count in counted if count), *self.remarks]
