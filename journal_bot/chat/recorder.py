"""The recorder: it stores what it is sent, confirms in a word, and asks nothing."""

import math
from datetime import timedelta

from journal_bot import capture
from journal_bot.chat import attachments
from journal_bot.chat.acknowledgement import understood
from journal_bot.chat.commands import amend, browse, preferences, recall
from journal_bot.chat.commands.undo import undo
from journal_bot.chat.routes import button
from journal_bot.chat.turn import Chat, StaleButton
from journal_bot.journal import access, entries
from journal_bot.store.messages import Incoming
from journal_bot.store.models import MAX_ENTRY_LENGTH, Entry, Link
from journal_bot.texts import general
from journal_bot.texts import recorder as texts
from journal_bot.words import is_question

_SAME_THOUGHT_WITHIN = timedelta(minutes=3)
_SAME_PASTE_WITHIN = timedelta(seconds=2)


def take(chat: Chat, message: Incoming) -> None:
    previous = chat.journal.links.users_message_before("recorder", message.message_id)
    if previous and _continues(chat, previous, message):
        _join(chat, previous, message)
    elif replied := chat.link_to(message.reply_to):
        amend.take_reply(chat, message, chat.entry(replied.entry_id))
    elif not (message.origin or message.file_kind) and capture.asks_journal(message.text):
        question = entries.record(chat.journal, message.text, message.at, status="question")
        attachments.keep(chat, message, question)
        recall.answer_question(chat, question)
    else:
        _record(chat, message)


def _record(chat: Chat, message: Incoming) -> None:
    journal = chat.journal
    previous = journal.entries.latest()
    # Someone else's "70% sure" is not the user's forecast.
    forwarded = {"origin": message.origin, "confidence": None}
    entry = entries.record(journal, message.text, message.at, **forwarded if message.origin else {})
    attachments.keep(chat, message, entry)

    buttons = [undo.button(chat, texts.UNDO, entry)]
    if entry.due_on or entry.confidence is not None or entry.decided_on != entry.written_at.date():
        buttons.append(amend.offer_corrections.button(chat, texts.CORRECT, entry))
    if is_question(entry.text):
        buttons.append(just_asking.button(chat, texts.JUST_ASKING, entry))
    recent = previous and abs(message.at - previous.written_at) <= _SAME_THOUGHT_WITHIN
    if previous and recent and previous.status == "open":
        buttons.append(add_to_previous.button(chat, texts.ADD_TO_PREVIOUS, entry, previous.id))
    chat.say(
        understood(chat.journal, entry, texts.NOTED),
        buttons=[buttons[:2], buttons[2:]],
        entry_id=entry.id,
    )
    recall.look_for_reminder(chat, entry)


def _continues(chat: Chat, previous: Link, message: Incoming) -> bool:
    """Whether the message is the next picture of an album, or the next piece of a long paste."""
    if message.album:
        return message.album == previous.album
    # An app cuts a long paste at a break past the middle, and sends the pieces all at once.
    return (
        len(previous.text or "") >= (chat.channel.longest_message or math.inf) / 2
        and abs(message.at - previous.at) <= _SAME_PASTE_WITHIN
        and not message.file_kind
        and message.origin == (entry := chat.entry(previous.entry_id)).origin
        and len(entry.text) + len(message.text) < MAX_ENTRY_LENGTH
    )


def _join(chat: Chat, previous: Link, message: Incoming) -> None:
    journal = chat.journal
    entry, note = chat.entry(previous.entry_id), journal.notes.get(previous.note_id)
    gap = "" if len(previous.text or "") == chat.channel.longest_message else "\n"
    if note:
        journal.notes.update(note, text=f"{note.text}{gap}{message.text}".strip())
    else:
        entries.extend(journal, entry, message.text, message.at, gap)
    attachments.keep(chat, message, entry, note)
    if message.text:
        chat.say(understood(chat.journal, entry, texts.JOINED), entry_id=entry.id)
        recall.look_for_reminder(chat, entry)


@button("join")
def add_to_previous(chat: Chat, entry: Entry, previous_id: int) -> None:
    journal, earliest = chat.journal, entry.written_at - 2 * _SAME_THOUGHT_WITHIN
    # The one named on the button may since have been joined to the one before it.
    previous = journal.entries.up_to(min(previous_id, entry.id - 1), since=earliest)
    if not previous or not entries.is_untouched(journal, entry):
        raise StaleButton
    entries.extend(journal, previous, entry.text, entry.written_at)
    entries.absorb(journal, entry, into=previous)
    chat.replace(understood(chat.journal, previous, texts.JOINED), entry_id=previous.id)


@button("just asking")
def just_asking(chat: Chat, entry: Entry) -> None:
    if entry.status != "open":
        raise StaleButton
    chat.journal.entries.update(entry, status="question")
    back = browse.reopen.button(chat, texts.IT_IS_A_DECISION, entry)
    chat.replace(texts.LEFT_OUT_OF_REVIEW, buttons=[[back]])


def take_transcript(chat: Chat, entry: Entry, heard: str) -> None:
    journal = chat.journal
    before = understood(chat.journal, entry, texts.NOTED)
    entries.follow_language(journal, heard)
    entries.extend(journal, entry, heard, entry.written_at)
    if (after := understood(chat.journal, entry, texts.NOTED)) != before:
        correct = amend.offer_corrections.button(chat, texts.CORRECT, entry)
        chat.say(after, buttons=[[correct]], entry_id=entry.id)
    recall.look_for_reminder(chat, entry)


def greet(chat: Chat) -> None:
    link = access.start_link(chat.store, "reviewer") if chat.channel.two_chats else None
    meet = link and general.MEET_THE_REVIEWER(when=preferences.weekly(chat.journal), link=link)
    chat.say(chat.words(general.RECORDER_WELCOME, meet, between="\n\n"))
