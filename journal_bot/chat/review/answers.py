"""The answer to a question, typed or spoken."""

from journal_bot import capture
from journal_bot.cards import changes, cues, guided
from journal_bot.chat import attachments, views
from journal_bot.chat.messages import Incoming
from journal_bot.chat.review import choices, flow
from journal_bot.chat.routes import Finish, Routes, Work
from journal_bot.chat.turn import Chat, Tap
from journal_bot.journal import entries
from journal_bot.store.models import Entry, Note
from journal_bot.texts import recorder

routes = Routes()


def take(chat: Chat, message: Incoming, note: Note) -> None:
    review, entry = flow.state(chat.journal), chat.entry(note.entry_id)
    is_current = review.step != "idle" and review.entry_id == entry.id
    if is_current and cues.says_too_early(message.text):
        choices.too_early(chat, Tap("too early", entry.id))
        return
    attachments.keep(chat, message, entry, note)
    if not message.text:
        chat.say(recorder.NOTED, entry_id=entry.id, note_id=note.id)
        return  # a voice note answers once it is written out
    answers_open_question = review.step == "question" and review.note_id == note.id
    _write_answer(chat, entry, note, message)
    if is_current and (answers_open_question or review.step != "question"):
        flow.proceed(chat, review, entry)
    elif message.reply_to:
        chat.say(recorder.ADDED_TO(title=views.title(chat, entry)), entry_id=entry.id)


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
    changes.refresh_draft(journal, entry)


@routes.job("reviewer file")
async def fetch_file(work: Work) -> Finish:
    heard = await attachments.fetch(work)

    def finish(chat: Chat) -> None:
        if not ((entry := attachments.report(chat, work, heard)) and heard):
            return
        link = chat.link_to(work.job.payload["message"])
        if link and (note := chat.journal.notes.get(link.note_id)):
            take(chat, Incoming(bot=chat.bot, at=link.at, text=heard), note)
        else:
            entries.extend(chat.journal, entry, heard, entry.written_at)

    return finish
