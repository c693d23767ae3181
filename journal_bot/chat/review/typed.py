"""What the user types to the reviewer: an answer, an edit of the draft, or something stray."""

from datetime import timedelta

from journal_bot.cards import changes
from journal_bot.chat.commands import amend
from journal_bot.chat.messages import Incoming
from journal_bot.chat.review import answers, drafts, edits, flow, strays
from journal_bot.chat.turn import Chat, Tap
from journal_bot.store.models import Card, Entry, Note, Review
from journal_bot.texts import cards as card_texts

_STILL_AN_ANSWER_WITHIN = timedelta(hours=2)
_SAVE_WORDS = (card_texts.SAVE.en.lower(), card_texts.SAVE.zh)


def take(chat: Chat, message: Incoming) -> None:
    journal, review = chat.journal, flow.state(chat.journal)
    entry = journal.entries.get(review.entry_id) if review.step != "idle" else None
    draft = journal.cards.first("id = ? AND state = 'draft'", entry and entry.id)
    replied = chat.link_to(message.reply_to)
    if message.edited:  # of a message that went into no answer, so it answers nothing now
        strays.keep(chat, message, entry)
    elif replied and (note := journal.notes.get(replied.note_id)):
        answers.take(chat, message, note)
    elif replied and not (draft and replied.entry_id == draft.id):
        amend.take_reply(chat, message, chat.entry(replied.entry_id))
    elif not _took_as_instruction(chat, message, review, draft):
        _take_in_turn(chat, message, review, entry, is_reply=bool(replied))


def _took_as_instruction(chat: Chat, message: Incoming, review: Review, draft: Card | None) -> bool:
    """The text of the field being edited, "lesson: …", or "save"."""
    typed = changes.typed_edits(message.text)
    being_edited = chat.journal.cards.get(review.editing_id)
    if being_edited and review.editing_field and message.text and _came_soon(message, review):
        edits.apply(chat, being_edited, typed or {review.editing_field: message.text})
    elif draft and typed:
        edits.apply(chat, draft, typed)
    elif draft and message.text.strip().lower() in _SAVE_WORDS:
        drafts.save(chat, Tap("save", draft.id))
    else:
        return False
    return True


def _take_in_turn(
    chat: Chat, message: Incoming, review: Review, entry: Entry | None, is_reply: bool
) -> None:
    """By the step that the review is at."""
    journal = chat.journal
    if note := _answer_it_continues(chat, message, review):
        answers.take(chat, message, note)
    elif not entry or not (is_reply or _came_soon(message, review)) or review.step == "comparing":
        strays.keep(chat, message, entry)
    elif review.step == "question" and (note := journal.notes.get(review.note_id)):
        answers.take(chat, message, note)
    elif journal.cards.first("id = ? AND state = 'draft'", entry.id):
        edits.take_remark(chat, message, entry)
    else:
        amend.add_to(chat, message, entry)
        flow.take_up(chat, review)


def _came_soon(message: Incoming, review: Review) -> bool:
    return bool(review.asked_at and abs(message.at - review.asked_at) <= _STILL_AN_ANSWER_WITHIN)


def _answer_it_continues(chat: Chat, message: Incoming, review: Review) -> Note | None:
    """The previous answer, if no question has gone out since."""
    # A chat's messages are numbered in one sequence, the bot's and the user's alike.
    before = chat.link_to(message.message_id and message.message_id - 1)
    if before and before.text is not None and abs(message.at - before.at) < _STILL_AN_ANSWER_WITHIN:
        return chat.journal.notes.get(before.note_id)
    return chat.journal.notes.get(review.note_id) if review.step == "thinking" else None
