"""A message whose place is unclear. It is stored as an entry, and the user says what it was."""

from journal_bot.cards import cues
from journal_bot.chat import attachments, views
from journal_bot.chat.acknowledgement import understood
from journal_bot.chat.commands import recall
from journal_bot.chat.messages import Incoming
from journal_bot.chat.review import answers, flow
from journal_bot.chat.routes import Routes
from journal_bot.chat.turn import Chat, StaleButton, Tap
from journal_bot.journal import entries
from journal_bot.store.models import Entry
from journal_bot.texts import recorder
from journal_bot.texts import review as texts

routes = Routes()


def keep(chat: Chat, message: Incoming, current: Entry | None) -> None:
    """Hours after the question, or with none open: an answer, or a new entry?"""
    journal = chat.journal
    if not current and not message.file_kind and cues.says_nothing(message.text):
        chat.say(texts.NO_REVIEW_OPEN)
        return
    stray = entries.record(journal, message.text, message.at, origin=message.origin)
    attachments.keep(chat, message, stray)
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
        understood(chat.journal, entry, recorder.NOTED),
        buttons=[[chat.button(recorder.UNDO, "undo", entry.id)]],
        entry_id=entry.id,
        replaces=tap.message_id,
    )
    recall.look_for_reminder(chat, entry)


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
    added = recorder.ADDED_TO(title=views.title(chat, entry))
    chat.say(added, entry_id=entry.id, replaces=tap.message_id)
    answers.take(chat, message, note)
