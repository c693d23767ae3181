"""The review, top to bottom: what the reviewer does next, and what it makes of what is typed."""

from journal_bot.capture import cues
from journal_bot.cards import changes, guided
from journal_bot.chat.commands import amend
from journal_bot.chat.review import closing, detours, draft, edits, questions, strays
from journal_bot.chat.turn import Chat
from journal_bot.journal.sitting import Sitting
from journal_bot.store.messages import Incoming
from journal_bot.store.models import Card, Note
from journal_bot.texts import cards as card_texts

_SAVE_WORDS = (card_texts.SAVE.en.lower(), card_texts.SAVE.zh)


def go_on(chat: Chat) -> None:
    """Ends every turn: moves the review along until it waits for the user or for a model."""
    chat, journal = chat.with_bot("reviewer"), chat.journal
    while (sitting := Sitting(journal)).step in ("arriving", "continuing"):
        restate = sitting.step == "arriving"
        if not (entry := sitting.skip_settled()):
            closing.close(chat, sitting)
        elif card := journal.cards.get(entry.id):
            draft.show(chat, card, restate)
        elif topic := guided.next_topic(journal, entry):
            questions.ask(chat, entry, topic, restate)
        elif guided.not_due_until(journal, entry):
            detours.skip(chat, entry)
        else:
            draft.write(chat, entry, restate)


def take(chat: Chat, message: Incoming) -> None:
    journal, sitting = chat.journal, Sitting(chat.journal)
    entry, replied = sitting.entry, chat.link_to(message.reply_to)
    card = journal.cards.first(id=entry.id, state="draft") if entry else None
    in_time = bool(replied) or sitting.expects_answer_at(message.at)

    if message.edited:  # of a message that went into no answer, so it answers nothing now
        strays.keep(chat, message, entry)
    elif replied and (note := journal.notes.get(replied.note_id)):
        questions.answer(chat, message, note)
    elif replied and not (card and replied.entry_id == card.id):
        amend.take_reply(chat, message, chat.entry(replied.entry_id))
    elif _took_instruction(chat, message, sitting, card):
        pass
    elif note := _answer_it_continues(chat, message, sitting):
        questions.answer(chat, message, note)
    elif not entry or not in_time or sitting.step == "comparing":
        strays.keep(chat, message, entry)
    elif sitting.step == "question" and (note := sitting.question):
        questions.answer(chat, message, note)
    elif card and cues.says_too_early(message.text):
        detours.too_early(chat, entry)
    elif card:
        edits.take_remark(chat, message, entry, card)
    else:
        amend.add_to(chat, message, entry)
        sitting.resume()


def _took_instruction(chat: Chat, message: Incoming, sitting: Sitting, card: Card | None) -> bool:
    """The text of the field being edited, "lesson: …", or "save"."""
    typed = changes.typed_edits(message.text)
    if (edit := sitting.edit) and message.text and sitting.expects_answer_at(message.at):
        edits.apply(chat, edit[0], typed or {edit[1]: message.text})
    elif card and typed:
        edits.apply(chat, card, typed)
    elif card and message.text.strip().lower() in _SAVE_WORDS:
        draft.save(chat, card)
    else:
        return False
    return True


def _answer_it_continues(chat: Chat, message: Incoming, sitting: Sitting) -> Note | None:
    """The previous answer, if no question has gone out since."""
    above = chat.link_to(message.follows)
    if above and above.text is not None and sitting.expects_answer_at(message.at):
        return chat.journal.notes.get(above.note_id)
    return sitting.question if sitting.step == "thinking" else None
