"""Where a user's review stands. Every change of step is a method here.

    idle → arriving → question → continuing → draft → comparing → arriving → … → idle

`arriving` and `continuing` last only until the end of the turn, when the reviewer works out from
the entry's notes what comes next. `reading` and `thinking` wait for a job. As nothing else is
remembered, a review can stop anywhere and go on days later.
"""

from datetime import datetime, timedelta

from journal_bot.store import Journal
from journal_bot.store.models import Card, Entry, Note, Review, Step

_UNDER_WAY_FOR = timedelta(minutes=30)
_ANSWERED_WITHIN = timedelta(hours=2)


class Sitting:
    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._row = journal.reviews.first() or Review()
        self._update = journal.reviews.updater(self._row)

    @property
    def step(self) -> Step:
        return self._row.step

    @property
    def turn(self) -> int:
        """Counts steps, so that a job can tell whether it is still waited for."""
        return self._row.turn

    @property
    def queue(self) -> list[int]:
        return self._row.queue

    @property
    def position(self) -> int:
        return self._row.position

    @property
    def is_open(self) -> bool:
        return self.step != "idle"

    @property
    def is_under_way(self) -> bool:
        return self.is_open and self._moved_within(_UNDER_WAY_FOR, self._journal.now)

    def expects_answer_at(self, moment: datetime) -> bool:
        return self._moved_within(_ANSWERED_WITHIN, moment)

    def _moved_within(self, span: timedelta, of: datetime) -> bool:
        return bool(self._row.asked_at and abs(of - self._row.asked_at) <= span)

    @property
    def entry(self) -> Entry | None:
        """The one at hand, while the review is open."""
        return self._journal.entries.get(self._entry_id) if self.is_open else None

    @property
    def _entry_id(self) -> int | None:
        return self.queue[self.position] if self.position < len(self.queue) else None

    def points_at(self, entry: Entry | Card) -> bool:
        """Also after /stop."""
        return self._entry_id == entry.id

    def is_at(self, entry: Entry | Card) -> bool:
        return self.is_open and self.points_at(entry)

    @property
    def question(self) -> Note | None:
        """The last one asked about this entry."""
        return self._journal.notes.get(self._row.note_id)

    @property
    def edit(self) -> tuple[Card, str] | None:
        """The card and field whose new text is awaited."""
        card, field = self._journal.cards.get(self._row.editing_id), self._row.editing_field
        return (card, field) if card and field else None

    @property
    def saved(self) -> list[Card]:
        return [card for id in self._row.saved if (card := self._journal.cards.get(id))]

    def skip_settled(self) -> Entry | None:
        """The entry to be at, passing over any that were settled or removed in the meantime."""
        today = self._journal.today
        while self._entry_id is not None:
            entry = self._journal.entries.get(self._entry_id)
            if entry and entry.status == "open" and (entry.revisit_on or today) <= today:
                return entry
            self._update(position=self.position + 1)
        return None

    def begin(self, entries: list[Entry]) -> None:
        self.resume()
        self._update(queue=[entry.id for entry in entries], position=0, saved=[])

    def resume(self) -> None:
        """Show the entry at hand again, and go on with it."""
        self._move("arriving")
        self._update(note_id=None)

    def go_on(self) -> None:
        self._move("continuing")

    def wait_for_reading(self) -> None:
        self._move("reading")

    def end_reading(self) -> None:
        """An entry of which nothing has been asked yet is still to be shown."""
        self._move("continuing" if self.question else "arriving")

    def think(self) -> None:
        self._move("thinking")

    def ask(self, question: Note) -> None:
        self._move("question")
        self._update(note_id=question.id)

    def show_draft(self) -> None:
        self._move("draft")

    def await_edit(self, card: Card, field: str) -> None:
        self._store()
        self._update(editing_id=card.id, editing_field=field, asked_at=self._journal.now)

    def end_edit(self) -> None:
        self._update(editing_id=None, editing_field=None)

    def count_saved(self, card: Card) -> None:
        self._update(saved=[*self._row.saved, card.id])

    def compare(self) -> None:
        self._move("comparing")

    def next_entry(self) -> None:
        self._update(position=self.position + 1)
        self.resume()

    def leave(self, entry: Entry | Card) -> None:
        """Go on to the next entry, if the review is at this one."""
        if self.is_at(entry):
            self.next_entry()

    def turn_to(self, entries: list[Entry]) -> None:
        ids = [entry.id for entry in entries]
        ahead = [id for id in self.queue[self.position :] if id not in ids]
        behind = [id for id in self.queue[: self.position] if id not in ids]
        self._store()
        self._update(queue=[*behind, *ids, *ahead], position=len(behind))
        self.resume()

    @property
    def agents_case(self) -> tuple[int | None, str | None]:
        """The entry of an agent's that is at hand, and the field whose new text is awaited."""
        row = self._row
        return (row.editing_id, row.editing_field) if self.step == "agent" else (None, None)

    def turn_to_agent(self, entry_id: int, field: str | None = None) -> None:
        self._move("agent")
        self._update(queue=[], position=0, editing_id=entry_id, editing_field=field)

    def stop(self) -> None:
        self._move("idle")

    def close(self) -> None:
        self.stop()
        self._update(note_id=None, saved=[])

    def _move(self, step: Step) -> None:
        self._store()
        self._update(step=step, turn=self.turn + 1, asked_at=self._journal.now)
        self.end_edit()

    def _store(self) -> None:
        if not self._row.id:
            self._journal.reviews.add(self._row)
