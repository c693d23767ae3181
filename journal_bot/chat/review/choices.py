"""The buttons under a question: ways to leave an entry, or to reshape it."""

from datetime import timedelta

from journal_bot import capture
from journal_bot.cards import changes, guided
from journal_bot.chat.review import flow
from journal_bot.chat.routes import Routes
from journal_bot.chat.turn import Chat, StaleButton, Tap
from journal_bot.journal import entries
from journal_bot.store.models import Entry, Review
from journal_bot.texts import general
from journal_bot.texts import review as texts

routes = Routes()
_SKIPS_BEFORE_PARKING = 2


def _current(chat: Chat, entry_id: int) -> tuple[Review, Entry]:
    """These buttons act only on the entry at hand, so a second tap cannot hit the next one."""
    review, entry = flow.state(chat.journal), chat.entry(entry_id)
    if review.entry_id != entry.id or entry.status != "open":
        raise StaleButton
    return review, entry


def leave(chat: Chat, entry: Entry) -> None:
    """Go on to the next entry, if the review was at this one."""
    review = flow.state(chat.journal)
    if review.entry_id == entry.id and review.step != "idle":
        flow.next_entry(chat, review)


@routes.button("too early")
def too_early(chat: Chat, tap: Tap) -> None:
    _, entry = _current(chat, tap.id)
    if guided.not_due_until(chat.journal, entry):
        skip(chat, tap)
    else:
        offer_to_put_off(chat, tap)


@routes.button("later")
def offer_to_put_off(chat: Chat, tap: Tap) -> None:
    entry = chat.entry(tap.id)
    spans = [chat.button(general.SPANS[days], "put off", entry.id, days) for days in (14, 30, 91)]
    chat.say(texts.BACK_WHEN, buttons=[spans])


@routes.button("put off")
def put_off(chat: Chat, tap: Tap) -> None:
    journal, entry = chat.journal, chat.entry(tap.id)
    if entry.status != "open" or tap.value not in map(str, general.SPANS):
        raise StaleButton
    day = journal.today + timedelta(days=int(tap.value))
    entries.put_off(journal, entry, day)
    # What was said about the result so far stays, but the question will be asked afresh.
    for note in journal.notes.where("entry_id = ? AND topic IN ('outcome', 'addition')", entry.id):
        if note.text:
            journal.notes.update(note, topic="grounds")
    journal.cards.delete(
        "id = ? AND state = 'draft' AND coalesce(lesson, action) IS NULL", entry.id
    )
    chat.say(texts.BACK_ON(day=day), entry_id=entry.id, replaces=tap.message_id)
    leave(chat, entry)


@routes.button("skip")
def skip(chat: Chat, tap: Tap) -> None:
    journal, (review, entry) = chat.journal, _current(chat, tap.id)
    if day := guided.not_due_until(journal, entry):
        entries.put_off(journal, entry, day)
        chat.say(texts.BACK_ON(day=day), entry_id=entry.id)
    elif entry.skips + 1 >= _SKIPS_BEFORE_PARKING:
        journal.entries.update(entry, status="parked", skips=entry.skips + 1)
        chat.say(texts.PARKED, entry_id=entry.id)
    else:
        journal.entries.update(entry, skips=entry.skips + 1)
        chat.say(texts.SKIPPED, entry_id=entry.id)
    flow.next_entry(chat, review)


@routes.button("not a decision")
def not_a_decision(chat: Chat, tap: Tap) -> None:
    review, entry = _current(chat, tap.id)
    changes.drop(chat.journal, entry)
    chat.journal.entries.update(entry, status="note")
    chat.say(texts.KEPT_AS_NOTE, entry_id=entry.id)
    flow.next_entry(chat, review)


@routes.button("split")
def split(chat: Chat, tap: Tap) -> None:
    review, entry = _current(chat, tap.id)
    if len(capture.split_decisions(entry.text)) < 2 or chat.journal.cards.get(entry.id):
        raise StaleButton
    chat.journal.notes.delete("entry_id = ? AND text = '' AND question IS NOT NULL", entry.id)
    queue, at = review.queue, review.position
    parts = [part.id for part in entries.split(chat.journal, entry)]
    chat.journal.reviews.update(review, queue=[*queue[:at], *parts, *queue[at + 1 :]])
    flow.take_up(chat, review)


@routes.button("attach")
def attach_result(chat: Chat, tap: Tap) -> None:
    """An entry that was really the result of an earlier one becomes a note on that."""
    journal, review, result = chat.journal, flow.state(chat.journal), chat.entry(tap.id)
    earlier = chat.entry(result.result_of)
    if review.entry_id not in (result.id, earlier.id) or not entries.is_untouched(journal, result):
        raise StaleButton
    note = entries.add_note(journal, earlier, result.text, result.written_at)
    entries.absorb(journal, result, into=earlier, note=note)
    changes.refresh_draft(journal, earlier)
    behind, ahead = review.queue[: review.position], review.queue[review.position :]
    ahead = [id for id in ahead if id not in (result.id, earlier.id)]
    journal.reviews.update(review, queue=[*behind, earlier.id, *ahead])
    flow.take_up(chat, review)
