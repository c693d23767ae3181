"""What the user types to the reviewer. It is stored first; where its place is unclear, they say."""

from datetime import timedelta

from journal_bot import capture, entries
from journal_bot.cards import cues, guided, keeping
from journal_bot.conversations import views
from journal_bot.conversations.acknowledgement import understood
from journal_bot.conversations.chat import Chat, StaleButton, Tap
from journal_bot.conversations.common import amending, browsing, files, recalling
from journal_bot.conversations.reviewer import choices, drafts, flow, screens
from journal_bot.conversations.routes import Finish, Routes, Work
from journal_bot.messages import Incoming
from journal_bot.models import Card, Entry, Note, Review
from journal_bot.texts import cards as card_texts
from journal_bot.texts import recording
from journal_bot.texts import reviewing as texts

routes = Routes()
_STILL_AN_ANSWER_WITHIN = timedelta(hours=2)
_SAVE_WORDS = (card_texts.SAVE.en.lower(), card_texts.SAVE.zh)


def take(chat: Chat, message: Incoming) -> None:
    journal, review = chat.journal, flow.state(chat.journal)
    entry = journal.entries.get(review.entry_id) if review.step != "idle" else None
    fresh = review.asked_at and abs(message.at - review.asked_at) <= _STILL_AN_ANSWER_WITHIN
    replied = chat.link_to(message.reply_to)
    being_edited = journal.cards.get(review.editing_id)
    draft = journal.cards.first("id = ? AND state = 'draft'", entry and entry.id)

    if message.edited:  # of a message that went into no answer, so it answers nothing now
        _keep_stray(chat, message, entry)
    elif replied and (note := journal.notes.get(replied.note_id)):
        _answer(chat, message, note)
    elif replied and not (draft and replied.entry_id == draft.id):
        amending.take_reply(chat, message, chat.entry(replied.entry_id))
    elif being_edited and review.editing_field and fresh and message.text:
        _edit(
            chat,
            being_edited,
            keeping.typed_edits(message.text) or {review.editing_field: message.text},
        )
    elif entry and draft and (typed := keeping.typed_edits(message.text)):
        _edit(chat, draft, typed)
    elif entry and draft and message.text.strip().lower() in _SAVE_WORDS:
        drafts.save(chat, Tap("save", draft.id))
    elif note := _answer_it_continues(chat, message, review):
        _answer(chat, message, note)
    elif not entry or not (fresh or replied) or review.step == "comparing":
        _keep_stray(chat, message, entry)
    elif review.step == "question" and (note := journal.notes.get(review.note_id)):
        _answer(chat, message, note)
    elif draft:
        _at_draft(chat, message, entry)
    else:
        amending.add_to(chat, message, entry)
        flow.take_up(chat, review)


def _answer_it_continues(chat: Chat, message: Incoming, review: Review) -> Note | None:
    """The previous answer, if no question has gone out since."""
    # A chat's messages are numbered in one sequence, the bot's and the user's alike.
    before = chat.link_to(message.message_id and message.message_id - 1)
    if before and before.text is not None and abs(message.at - before.at) < _STILL_AN_ANSWER_WITHIN:
        return chat.journal.notes.get(before.note_id)
    return chat.journal.notes.get(review.note_id) if review.step == "thinking" else None


def _answer(chat: Chat, message: Incoming, note: Note) -> None:
    review, entry = flow.state(chat.journal), chat.entry(note.entry_id)
    is_current = review.step != "idle" and review.entry_id == entry.id
    if is_current and cues.says_too_early(message.text):
        choices.too_early(chat, Tap("too early", entry.id))
        return
    files.keep(chat, message, entry, note)
    if not message.text:
        chat.say(recording.NOTED, entry_id=entry.id, note_id=note.id)
        return  # a voice note answers once it is written out
    answers_open_question = review.step == "question" and review.note_id == note.id
    _write_answer(chat, entry, note, message)
    if is_current and (answers_open_question or review.step != "question"):
        flow.proceed(chat, review, entry)
    elif message.reply_to:
        chat.say(recording.ADDED_TO(title=views.title(chat, entry)), entry_id=entry.id)


def _write_answer(chat: Chat, entry: Entry, note: Note, message: Incoming) -> None:
    journal = chat.journal
    entries.follow_language(journal, message.text)
    beforehand = note.topic in guided.BEFORE_THE_RESULT and guided.not_due_until(journal, entry)
    if beforehand and entry.confidence is None:
        confidence = capture.read_confidence(message.text)
        journal.entries.update(entry, confidence=confidence, forecast=confidence)
    earlier = "" if cues.says_nothing(note.text) else note.text
    journal.notes.update(note, text=f"{earlier}\n{message.text}".strip(), at=message.at)
    journal.entries.update(entry, offered_on=None)
    keeping.refresh_draft(journal, entry)


def _edit(chat: Chat, card: Card, typed: dict[str, str]) -> None:
    journal = chat.journal
    keeping.edit(journal, card, typed)
    journal.reviews.update(flow.state(journal), editing_id=None, editing_field=None)
    if card.state == "draft":
        drafts.show_after_change(chat, card)
    else:
        journal.cards.update(card, checked_on=journal.today)
        browsing.show_card(chat, card)


def _at_draft(chat: Chat, message: Incoming, entry: Entry) -> None:
    if cues.says_too_early(message.text):
        choices.too_early(chat, Tap("too early", entry.id))
    elif message.file_kind:
        amending.add_to(chat, message, entry)
    elif cues.says_nothing(message.text):
        screens.draft(chat, entry, chat.card(entry.id))
    else:
        # As grounds, the words stay with the entry but go on no field until one is chosen.
        note = entries.add_note(chat.journal, entry, message.text, message.at, topic="grounds")
        files.keep(chat, message, entry, note)
        places = [
            chat.button(card_texts.FIELDS[name], "place", note.id, name)
            for name in ("actual", "lesson", "action")
        ]
        others = [
            chat.button(texts.A_NEW_ENTRY, "place", note.id, "entry"),
            chat.button(card_texts.SAVE, "save", entry.id),
        ]
        chat.say(card_texts.WHICH_FIELD, buttons=[places, others], entry_id=entry.id)


@routes.button("place")
def place(chat: Chat, tap: Tap) -> None:
    journal, note = chat.journal, chat.journal.notes.get(tap.id)
    if not note or tap.value not in ("actual", "lesson", "action", "entry"):
        raise StaleButton
    if tap.value == "entry":
        entry = entries.record(journal, note.text, note.at)
        for link in journal.links.where("note_id = ?", note.id):
            journal.links.update(link, entry_id=entry.id, note_id=None)
        journal.notes.delete("id = ?", note.id)
        confirm_entry(chat, tap._replace(id=entry.id))
        return
    card = chat.card(note.entry_id)
    so_far = getattr(card, tap.value) if tap.value not in card.suggested else None
    if note.text not in (so_far or ""):
        _edit(chat, card, {tap.value: f"{so_far}; {note.text}" if so_far else note.text})


def _keep_stray(chat: Chat, message: Incoming, current: Entry | None) -> None:
    """Hours after the question, or with none open: an answer, or a new entry?"""
    journal = chat.journal
    if not current and not message.file_kind and cues.says_nothing(message.text):
        chat.say(texts.NO_REVIEW_OPEN)
        return
    stray = entries.record(journal, message.text, message.at, origin=message.origin)
    files.keep(chat, message, stray)
    last_asked = journal.notes.first("question IS NOT NULL", order="id DESC")
    subject = current or journal.entries.get(last_asked.entry_id if last_asked else None)
    if not subject:
        confirm_entry(chat, Tap("new entry", stray.id))
        return
    ways = [
        chat.button(texts.AN_ANSWER, "an answer", stray.id, subject.id),
        chat.button(texts.A_NEW_ENTRY, "new entry", stray.id),
    ]
    question = texts.ANSWER_OR_ENTRY(title=views.title(chat, subject))
    chat.say(question, buttons=[ways], about=[subject.id, stray.id])


@routes.button("new entry")
def confirm_entry(chat: Chat, tap: Tap) -> None:
    entry = chat.entry(tap.id)
    chat.say(
        understood(chat.journal, entry, recording.NOTED),
        buttons=[[chat.button(recording.UNDO, "undo", entry.id)]],
        entry_id=entry.id,
        replaces=tap.message_id,
    )
    recalling.look_for_reminder(chat, entry)


@routes.button("an answer")
def it_was_an_answer(chat: Chat, tap: Tap) -> None:
    journal, review, stray = chat.journal, flow.state(chat.journal), chat.entry(tap.id)
    entry = chat.entry(int(tap.value) if tap.value.isdecimal() else None)
    if stray.id == entry.id or not entries.is_untouched(journal, stray):
        raise StaleButton
    message = Incoming(bot=chat.bot, at=stray.written_at, text=stray.text)
    asked = journal.notes.first("id = ? AND entry_id = ? AND text = ''", review.note_id, entry.id)
    note = asked or entries.add_note(journal, entry, "", stray.written_at)
    entries.absorb(journal, stray, into=entry, note=note)
    added = recording.ADDED_TO(title=views.title(chat, entry))
    chat.say(added, entry_id=entry.id, replaces=tap.message_id)
    _answer(chat, message, note)


@routes.job("reviewer file")
async def fetch_file(work: Work) -> Finish:
    heard = await files.fetch(work)

    def finish(chat: Chat) -> None:
        if not ((entry := files.report(chat, work, heard)) and heard):
            return
        link = chat.link_to(work.job.payload["message"])
        if link and (note := chat.journal.notes.get(link.note_id)):
            _answer(chat, Incoming(bot=chat.bot, at=link.at, text=heard), note)
        else:
            entries.extend(chat.journal, entry, heard, entry.written_at)

    return finish
