"""The recorder: it stores what it is sent, confirms in a line, and asks nothing."""

import math
from collections.abc import Sequence
from datetime import timedelta

from journal_bot.chat import attachments, deciding, news, reminder, second_reading
from journal_bot.chat.acknowledgement import understood
from journal_bot.chat.commands import amend, ask, preferences
from journal_bot.chat.commands.undo import undo
from journal_bot.chat.reread import reread
from journal_bot.chat.routes import button, job
from journal_bot.chat.turn import Chat, StaleButton
from journal_bot.chat.work import Finish, Work
from journal_bot.journal import access, entries, moves
from journal_bot.llm import may_use_model
from journal_bot.reading.reading import Kind
from journal_bot.recall.news import might_be_news, place_news
from journal_bot.store.messages import Button, Incoming, Prompt
from journal_bot.store.models import MAX_ENTRY_LENGTH, Entry, Link
from journal_bot.texts import general
from journal_bot.texts import recorder as texts

_SAME_THOUGHT_WITHIN = timedelta(minutes=3)
_SAME_PASTE_WITHIN = timedelta(seconds=2)


def take(chat: Chat, message: Incoming, prompt: Prompt | None) -> None:
    previous = chat.journal.links.users_message_before("recorder", message.message_id)
    replied = chat.link_to(message.reply_to)
    if previous and _continues(chat, previous, message):
        _join(chat, previous, message)
    elif question := deciding.question_answered(chat, message, replied, prompt):
        deciding.take_answer(chat, message, question)
    elif replied:
        amend.take_reply(chat, message, chat.entry(replied.entry_id))
    else:
        acknowledge(chat, keep(chat, message))


def keep(chat: Chat, message: Incoming) -> Entry:
    # A caption or a forward is kept for a reason, whatever its words look like.
    kind: Kind | None = "decision" if message.origin or message.file_kind else None
    entry = entries.record(
        chat.journal, message.text, message.at, message.reading, kind, message.origin
    )
    attachments.keep(chat, message, entry)
    return entry


@button("new entry")
def acknowledge(chat: Chat, entry: Entry) -> None:
    if ask.follows_up(chat.journal, entry):
        chat.journal.entries.update(entry, kind="question", status="question")
    if might_be_news(entry):
        compare_with_open_decisions.later(chat, entry.id)
    else:
        _acknowledge(chat, entry)
        _have_the_model_read(chat, entry)


@job("news", lane="read")
async def compare_with_open_decisions(work: Work, entry_id: int) -> Finish:
    likely = await news.subjects_of(work, entry_id)

    def finish(chat: Chat) -> None:
        if entry := chat.journal.entries.get(entry_id):
            _acknowledge(chat, entry, place_news(chat.journal, entry, likely))
            _have_the_model_read(chat, entry)

    return finish


def _have_the_model_read(chat: Chat, entry: Entry) -> None:
    if may_use_model(chat.journal):
        read_by_model.later(chat, entry.id, second_reading.standing(entry))


@job("model read", lane="model read")
async def read_by_model(work: Work, entry_id: int, as_told: str) -> Finish | None:
    return await second_reading.read(work, entry_id, as_told, _acknowledge)


def _acknowledge(chat: Chat, entry: Entry, guesses: Sequence[Entry] = ()) -> None:
    if entry.kind == "question":
        ask.answer(chat, entry)
    elif entry.kind == "result":
        news.acknowledge(chat, entry, list(guesses))
    elif entry.kind == "undecided":
        deciding.offer_help(chat, entry)
    else:
        said, take_back = (
            understood(chat.journal, entry, texts.NOTED),
            undo.button(chat, texts.UNDO, entry),
        )
        ways = [take_back, amend.change.button(chat, texts.CHANGE, entry)]
        if entry.kind == "other":
            said = chat.words(texts.NOTED_AS_A_NOTE)
            ways = [amend.it_is_a_decision.button(chat, texts.IT_IS_A_DECISION, entry), take_back]
        chat.replace(said, buttons=[ways, [_join_button(chat, entry)]], entry_id=entry.id)
    reminder.look_for_reminder(chat, entry)
    if entry.kind == "decision":
        deciding.look_for_open_choice(chat, entry)


def _join_button(chat: Chat, entry: Entry) -> Button | None:
    at = entry.written_at
    previous = chat.journal.entries.up_to(entry.id - 1, at - _SAME_THOUGHT_WITHIN, at)
    if previous:
        return add_to_previous.button(chat, texts.ADD_TO_PREVIOUS, entry, previous.id)
    return None


@button("join")
def add_to_previous(chat: Chat, entry: Entry, previous_id: int) -> None:
    journal, earliest = chat.journal, entry.written_at - 2 * _SAME_THOUGHT_WITHIN
    # The one named on the button may since have been joined to the one before it.
    previous = journal.entries.up_to(min(previous_id, entry.id - 1), earliest, entry.written_at)
    if not previous or not entries.is_untouched(journal, entry):
        raise StaleButton
    if entry.reading and entry.reading.says == "correction":  # "sorry, 600 not 500"
        note = entries.add_note(
            journal, previous, entry.text, entry.written_at, "remark", entry.reading
        )
        moves.absorb(journal, entry, into=previous, note=note)
    else:
        entries.extend(journal, previous, entry.text, entry.written_at)
        moves.absorb(journal, entry, into=previous)
    reread.later(chat, previous.id, "joined", chat.tapped)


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
        entries.extend_note(journal, note, message.text, gap)
    else:
        entries.extend(journal, entry, message.text, message.at, gap)
    attachments.keep(chat, message, entry, note)
    if message.text and not reread.is_queued(chat, entry_id=entry.id, opening="joined"):
        reread.later(chat, entry.id, "joined")
        reminder.look_for_reminder(chat, entry)


def take_transcript(chat: Chat, entry: Entry, heard: Incoming) -> None:
    """A voice note by itself is treated as the same words typed."""
    journal, is_alone = chat.journal, not entry.text
    entries.follow_language(journal, heard.text)
    entries.extend(journal, entry, heard.text, entry.written_at)
    if not is_alone:
        reread.later(chat, entry.id, "if changed")
        reminder.look_for_reminder(chat, entry)
        return
    before = understood(journal, entry, texts.NOTED)
    entries.take_reading(journal, entry, heard.reading)
    if entry.kind != "decision" or understood(journal, entry, texts.NOTED) != before:
        acknowledge(chat, entry)
    else:
        reminder.look_for_reminder(chat, entry)
        _have_the_model_read(chat, entry)


def greet(chat: Chat) -> None:
    link = access.start_link(chat.store, "reviewer") if chat.channel.two_chats else None
    meet = link and general.MEET_THE_REVIEWER(when=preferences.weekly(chat.journal), link=link)
    chat.say(chat.words(general.RECORDER_WELCOME, meet, between="\n\n"))
