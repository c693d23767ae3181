"""A message whose place is unclear. It is stored as an entry, and the user says what it was."""

from journal_bot.capture import cues
from journal_bot.chat import attachments, views
from journal_bot.chat.acknowledgement import understood
from journal_bot.chat.commands import recall
from journal_bot.chat.commands.undo import undo
from journal_bot.chat.review import questions
from journal_bot.chat.routes import button
from journal_bot.chat.turn import Chat, StaleButton
from journal_bot.journal import entries
from journal_bot.journal.sitting import Sitting
from journal_bot.store.messages import Incoming
from journal_bot.store.models import Entry
from journal_bot.texts import recorder
from journal_bot.texts import review as texts


def keep(chat: Chat, message: Incoming, current: Entry | None) -> None:
    """Hours after the question, or with none open: an answer, or a new entry?"""
    journal = chat.journal
    if not current and not message.file_kind and cues.says_nothing(message.text):
        chat.say(texts.NO_REVIEW_OPEN)
        return
    stray = entries.record(journal, message.text, message.at, origin=message.origin)
    attachments.keep(chat, message, stray)
    last_asked = journal.notes.last_asked()
    subject = current or journal.entries.get(last_asked.entry_id if last_asked else None)
    if not subject:
        confirm_entry(chat, stray)
        return
    ways = [
        it_was_an_answer.button(chat, texts.AN_ANSWER, stray, subject),
        confirm_entry.button(chat, texts.A_NEW_ENTRY, stray),
    ]
    chat.say(texts.ANSWER_OR_ENTRY(title=views.title(chat, subject)), buttons=[ways])


@button("new entry")
def confirm_entry(chat: Chat, entry: Entry) -> None:
    back = undo.button(chat, recorder.UNDO, entry)
    noted = understood(chat.journal, entry, recorder.NOTED)
    chat.replace(noted, buttons=[[back]], entry_id=entry.id)
    recall.look_for_reminder(chat, entry)


@button("an answer")
def it_was_an_answer(chat: Chat, stray: Entry, entry: Entry) -> None:
    journal = chat.journal
    if stray.id == entry.id or not entries.is_untouched(journal, stray):
        raise StaleButton
    note = Sitting(journal).question
    if not note or note.entry_id != entry.id or note.text:
        note = entries.add_note(journal, entry, "", stray.written_at)
    entries.absorb(journal, stray, into=entry, note=note)
    chat.replace(recorder.ADDED_TO(title=views.title(chat, entry)), entry_id=entry.id)
    chat.tapped = None
    questions.answer(chat, Incoming(bot=chat.bot, at=stray.written_at, text=stray.text), note)
