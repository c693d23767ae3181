"""The questions that are put to a journal's cards, and to the reminders that they gave."""

from collections.abc import Callable, Iterator
from datetime import date, datetime
from typing import Concatenate

from journal_bot.store.models import Card, Entry, Query, Reminder, Revision
from journal_bot.store.table import Columns, Table

_KEPT = "state IN ('saved', 'archived')"


class Cards(Table[Card, Columns]):
    def reviser(
        self, history: Table[Revision, ...], now: datetime
    ) -> Callable[Concatenate[Card, Columns], None]:
        """As `update`, but the card as it was goes into its history."""

        def revise(card: Card, /, *args: Columns.args, **changes: Columns.kwargs) -> None:
            if any(value != getattr(card, name) for name, value in changes.items()):
                was = card.model_dump(mode="json", exclude={"id", "merged_into"})
                history.add(Revision(entry_id=card.id, at=now, of="card", content=was))
                self.update(card, *args, **changes)

        return revise

    def approved(self) -> Iterator[Card]:
        return self._each("state != 'draft'")

    def page(self, skip: int, size: int) -> tuple[list[Card], int]:
        """Saved and archived cards, newest first, and how many there are."""
        return self._all(_KEPT, order="id DESC", limit=size, skip=skip), self._count(_KEPT)

    def any_saved_besides(self, card: Card) -> bool:
        return bool(self._first("state = 'saved' AND id != ?", card.id))

    def merged_into(self, card: Card) -> list[Card]:
        return self._all("merged_into = ?", card.id, order="saved_at DESC, id DESC")

    def doubtful(self, unused_since: date, limit: int) -> list[Card]:
        """Those voted down since they were last looked at, then those long unused."""
        standing = (
            "(SELECT total(coalesce(2 * helpful - 1, 0) + coalesce(followed, 0))"
            " FROM reminders WHERE card_id = cards.id AND date(at) >= cards.checked_on)"
        )
        unused = "NOT EXISTS (SELECT 1 FROM reminders WHERE card_id = cards.id AND at > ?1)"
        return self._all(
            f"reminds AND ({standing} < 0 OR (checked_on < ?1 AND {unused}))",
            unused_since,
            order=f"{standing}, checked_on",
            limit=limit,
        )


class Reminders(Table[Reminder, Columns]):
    def shown_since(self, card_id: int, moment: datetime) -> bool:
        return bool(self._first("card_id = ? AND at > ?", card_id, moment))

    def given_for(self, entry: Entry) -> Reminder | None:
        """Unless the user called it not relevant."""
        return self._first("entry_id = ? AND helpful IS NOT 0", entry.id)


class Queries(Table[Query, Columns]):
    def answered(self, limit: int) -> list[Query]:
        return self._all("answer IS NOT NULL", order="id DESC", limit=limit)

    def delete_before(self, moment: datetime) -> None:
        self._delete("at < ?", moment)
