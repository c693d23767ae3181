"""The questions that are put to a journal's entries, and to what hangs on them."""

from collections.abc import Iterator, Sequence
from datetime import date, datetime

from journal_bot.store.models import Attachment, Bot, Entry, Link, Note, Revision
from journal_bot.store.table import Columns, Table

_OLDEST_FIRST = "julianday(written_at), id"
_NEWEST_FIRST = "julianday(written_at) DESC, id DESC"
_CHECK_DAY = "coalesce(revisit_on, due_on)"
_DECISION = "kind IN ('decision', 'undecided')"
_WAITING = "status = 'open' AND coalesce(revisit_on, '') <= ?"
_WAITING_BUT = f"{_WAITING} AND id NOT IN (SELECT value FROM json_each(?))"
# An agent's entry is parked when the user passes over it, which does not settle it.
_UNSETTLED = "status IN ('open', 'parked') AND (status = 'open' OR source = 'agent')"

# A + before an order has SQLite find rows by status and sort them, not scan the whole journal.


class Entries(Table[Entry, Columns]):
    def latest(self) -> Entry | None:
        """Of those that the user wrote here."""
        return self._first("source = 'user'", order=_NEWEST_FIRST)

    def page(self, skip: int, size: int) -> list[Entry]:
        return self._all("1", order=_NEWEST_FIRST, limit=size, skip=skip)

    def oldest_first(self) -> Iterator[Entry]:
        return self._each("1", order=_OLDEST_FIRST)

    def ids_oldest_first(self) -> list[int]:
        return [id for (id,) in self._columns("id", "1", order=_OLDEST_FIRST)]

    def ids_by_month(self) -> Iterator[tuple[str, int]]:
        """As ("2027-01", 7), newest first, without questions."""
        by_day = "decided_on DESC, id DESC"
        yield from self._columns(
            "substr(decided_on, 1, 7), id", "status != 'question'", order=by_day
        )

    def fingerprints(self) -> dict[str, int]:
        return dict(self._columns("fingerprint, id", "fingerprint IS NOT NULL"))

    def texts(self) -> Iterator[tuple[int, str, str]]:
        """Each entry's id, time and text, the last added first."""
        yield from self._columns("id, written_at, text", "1", order="id DESC")

    def have_words(self) -> bool:
        return bool(self._first("text != ''"))

    def up_to(self, id: int, since: datetime, until: datetime) -> Entry | None:
        """The last open entry up to this id that the user wrote between these times."""
        recent = "+status = 'open' AND source = 'user' AND +id <= ?"
        between = "julianday(written_at) BETWEEN julianday(?) AND julianday(?)"
        return self._first(f"{recent} AND {between}", id, since, until, order=_NEWEST_FIRST)

    def any_waiting(self, today: date, written_by: datetime | None) -> bool:
        in_time = "(?2 IS NULL OR julianday(written_at) <= julianday(?2))"
        return bool(self._first(f"{_WAITING} AND {in_time}", today, written_by))

    def count_waiting(self, today: date, except_ids: Sequence[int] = ()) -> int:
        return self._count(_WAITING_BUT, today, list(except_ids))

    def waiting(self, today: date, except_ids: Sequence[int], limit: int) -> list[Entry]:
        """What is due or has news, then what mattered, then this week's, then the not yet due."""
        has_news = "EXISTS (SELECT 1 FROM entries AS news WHERE news.result_of = entries.id)"
        reminded = "EXISTS (SELECT 1 FROM reminders WHERE entry_id = entries.id)"
        return self._all(
            _WAITING_BUT,
            *(today, list(except_ids)),
            order=f"iif({has_news}, 0, coalesce(2 * ({_CHECK_DAY} > ?1), 1)), skips,"
            f" (confidence NOT NULL OR {reminded}) DESC,"
            f" max(0, julianday(?1, '-7 days') - julianday(written_at)), {_OLDEST_FIRST}",
            limit=limit,
        )

    def notes_left_out(self) -> list[Entry]:
        """Those that no review has mentioned yet."""
        return self._all("status = 'note' AND source = 'user' AND offered_on IS NULL", order="+id")

    def notes_from(self, id: int, limit: int) -> list[Entry]:
        return self._all("status = 'note' AND NOT kind_is_set AND id >= ?", id, limit=limit)

    def awaiting_news(self, news: Entry, limit: int) -> list[Entry]:
        """Those with a card too, as a story may go on."""
        earlier = f"{_DECISION} AND source != 'agent'"
        before = f"{earlier} AND julianday(written_at) <= julianday(?)"
        return self._all(before, news.written_at, order=_NEWEST_FIRST, limit=limit)

    def with_news(self, ids: list[int], but: Entry) -> set[int]:
        joined = "result_of IN (SELECT value FROM json_each(?)) AND +status = 'done' AND id != ?"
        return {id for (id,) in self._columns("result_of", joined, ids, but.id)}

    def decided_between(self, first: date, last: date, limit: int) -> tuple[list[Entry], int]:
        """The first few, and how many there are."""
        between = f"decided_on BETWEEN ? AND ? AND {_DECISION}"
        found = self._all(between, first, last, order="decided_on, id", limit=limit)
        return found, self._count(between, first, last)

    def closed(self, limit: int) -> list[Entry]:
        """The latest decisions whose result is known."""
        ended = f"(status = 'done' OR outcome NOT NULL) AND {_DECISION}"
        return self._all(ended, order="id DESC", limit=limit)

    def undo_the_future(self, today: date, offered_since: date) -> None:
        """Take back what was done under a clock that ran ahead."""
        self._set("prompted = 0", f"prompted AND {_CHECK_DAY} > ?", today)
        parked = "status = 'parked' AND skips < 2 AND offered_on > ?"
        self._set("status = 'open'", parked, offered_since)
        self._set("offered_on = NULL", "status = 'open' AND offered_on > ?", today)

    def clear_offers(self) -> None:
        self._set("offered_on = NULL", "status = 'open' AND offered_on IS NOT NULL")

    def offered_by(self, day: date) -> list[Entry]:
        """And due by then, if they have a day."""
        seen = f"status = 'open' AND offered_on <= ?1 AND coalesce({_CHECK_DAY}, '') <= ?1"
        return self._all(seen, day, order="+id")

    def mark_prompted_by(self, day: date) -> None:
        self._set("prompted = 1", f"{_CHECK_DAY} <= ?", day)

    def ready(self, today: date, limit: int) -> list[Entry]:
        is_due = f"status = 'open' AND coalesce({_CHECK_DAY}, '') <= ?"
        return self._all(is_due, today, order=f"+{_NEWEST_FIRST}", limit=limit)

    def not_yet_due(self, today: date, limit: int) -> list[Entry]:
        later = f"status = 'open' AND {_CHECK_DAY} > ?"
        return self._all(later, today, order=_CHECK_DAY, limit=limit)

    def due_without_outcome(self, today: date, prompted: bool) -> list[Entry]:
        due = f"status = 'open' AND outcome IS NULL AND prompted = ? AND {_CHECK_DAY} <= ?"
        return self._all(due, prompted, today, order=f"{_CHECK_DAY} DESC, id", limit=50)

    def prompted(self, today: date, first: Entry, limit: int) -> list[Entry]:
        """`first`, then the others that the user was told fell due."""
        told = "status = 'open' AND (id = ? OR (prompted AND coalesce(revisit_on, '') <= ?))"
        return self._all(told, first.id, today, order=f"id != {first.id:d}, id DESC", limit=limit)

    def unscored(self, limit: int) -> list[Entry]:
        closed = "status IN ('done', 'parked') AND forecast IS NOT NULL AND outcome IS NULL"
        return self._all(closed, order="id DESC", limit=limit)

    def unsettled(self, skip: int, size: int) -> tuple[list[Entry], int]:
        """A page of them, newest first, and how many there are."""
        page = self._all(_UNSETTLED, order="+id DESC", limit=size, skip=skip)
        return page, self._count(_UNSETTLED)


class Notes(Table[Note, Columns]):
    def on(self, entry: Entry) -> list[Note]:
        """What was added or answered, oldest first. Unanswered questions are left out."""
        return self._all("entry_id = ? AND text != ''", entry.id)

    def unanswered(self, entry: Entry) -> list[Note]:
        return self._all("entry_id = ? AND text = '' AND question IS NOT NULL", entry.id)

    def drawing_on(self, entry: Entry) -> list[Note]:
        return self._all("? IN (SELECT value FROM json_each(draws_on))", entry.id)


class Attachments(Table[Attachment, Columns]):
    def on_disk(self) -> Iterator[Attachment]:
        return self._each("path IS NOT NULL")

    def any_on_disk(self) -> bool:
        return bool(self._first("path IS NOT NULL"))


class Revisions(Table[Revision, Columns]):
    def history(self, entry: Entry, of_card: bool, before: int, limit: int) -> list[Revision]:
        """Newest first. `before` is a revision's id, or 0."""
        which = "entry_id = ?1 AND (\"of\" = 'card') = ?2 AND (NOT ?3 OR id < ?3)"
        return self._all(which, entry.id, of_card, before, order="id DESC", limit=limit)

    def of_entries_at(self, moments: list[datetime]) -> list[Revision]:
        at = "\"of\" = 'entry' AND julianday(at) IN (SELECT julianday(value) FROM json_each(?))"
        return self._all(at, [moment.isoformat() for moment in moments])


class Links(Table[Link, Columns]):
    def users_message_before(self, bot: Bot, message_id: int | None) -> Link | None:
        earlier = "bot = ? AND text IS NOT NULL AND message_id < ?"
        return self._first(earlier, bot, message_id, order="message_id DESC")
