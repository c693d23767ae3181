"""The review, top to bottom: what the reviewer does next, and what it makes of what is typed."""

from journal_bot.cards import changes, guided
from journal_bot.chat.commands import amend
from journal_bot.chat.reread import reread
from journal_bot.chat.review import (
    agents,
    closing,
    detours,
    draft,
    edits,
    opening,
    questions,
    strays,
)
from journal_bot.chat.turn import Chat
from journal_bot.journal import unread
from journal_bot.journal.sitting import Sitting
from journal_bot.store.messages import Incoming, Prompt
from journal_bot.store.models import Card, Note

_LONGEST_STOP = 24  # more words than that are likelier to be an answer


def go_on(chat: Chat) -> None:
    """Ends every turn: moves the review along until it waits for the user or for a job."""
    chat, journal = chat.with_bot("reviewer"), chat.journal
    while (sitting := Sitting(journal)).step in ("arriving", "continuing"):
        restate = sitting.step == "arriving"
        if not (entry := sitting.skip_settled()):
            closing.close(chat, sitting)
            continue
        if restate or not journal.spoken:
            journal.answer_in_language_of(entry.text)
        if entry.id != chat.has_read and unread.of_entry(journal, entry):
            sitting.wait_for_reading()
            reread.later(chat, entry.id, turn=sitting.turn)
        elif card := journal.cards.get(entry.id):
            draft.show(chat, card, restate)
        elif topic := guided.next_topic(journal, entry):
            questions.ask(chat, entry, topic, restate)
        elif guided.not_due_until(journal, entry):
            detours.skip(chat, entry)
        else:
            draft.write(chat, entry, restate)


def take(chat: Chat, message: Incoming, prompt: Prompt | None) -> None:
    journal, sitting, says = chat.journal, Sitting(chat.journal), message.reading.says
    entry, replied = sitting.entry, chat.link_to(message.reply_to)
    card = journal.cards.first(id=entry.id, state="draft") if entry else None
    in_time = bool(replied) or sitting.expects_answer_at(message.at)

    if agents.took(chat, message):
        pass
    elif message.edited:  # of a message that went into no answer, so it answers nothing now
        strays.keep(chat, message, entry, prompt)
    elif replied and (note := journal.notes.get(replied.note_id)):
        questions.answer(chat, message, note)
    elif replied and not (card and replied.entry_id == card.id):
        amend.take_reply(chat, message, chat.entry(replied.entry_id))
    elif _took_edit(chat, message, sitting, card):
        pass
    elif not entry or not in_time or sitting.step == "comparing":
        strays.keep(chat, message, entry, prompt)
    elif says == "stop" and not message.origin and len(message.text) <= _LONGEST_STOP:
        amend.add_to(chat, message, entry, "remark")
        opening.stop(chat, "")
    elif note := _question_answered(chat, message, sitting):
        questions.answer(chat, message, note)
    elif card:
        edits.take_remark(chat, message, entry, card)
    else:
        amend.add_to(chat, message, entry)
        sitting.resume()


def _took_edit(chat: Chat, message: Incoming, sitting: Sitting, card: Card | None) -> bool:
    """The text of the field being edited, or "lesson: …"."""
    if message.file_kind:
        return False
    typed = changes.typed_edits(message.text)
    if (edit := sitting.edit) and sitting.expects_answer_at(message.at):
        edits.apply(chat, edit[0], typed or {edit[1]: message.text})
    elif card and typed:
        edits.apply(chat, card, typed)
    else:
        return False
    return True


def _question_answered(chat: Chat, message: Incoming, sitting: Sitting) -> Note | None:
    """The open one or, if none has gone out since the last answer, that again."""
    above = chat.link_to(message.follows)
    if above and above.text is not None and (note := chat.journal.notes.get(above.note_id)):
        return note if note.question else None
    return None if sitting.step == "draft" else sitting.question
