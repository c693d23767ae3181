"""The recorder: it stores what it is sent, confirms in a word, and asks nothing."""

from datetime import timedelta

from journal_bot import capture
from journal_bot.chat import attachments
from journal_bot.chat.acknowledgement import understood
from journal_bot.chat.commands import amend, imports, preferences, recall
from journal_bot.chat.messages import Incoming
from journal_bot.chat.routes import Finish, Routes, Work
from journal_bot.chat.turn import Chat, StaleButton, Tap
from journal_bot.journal import access, entries
from journal_bot.store.models import MAX_ENTRY_LENGTH, Entry, Link
from journal_bot.texts import general
from journal_bot.texts import recorder as texts
from journal_bot.words import is_question

routes = Routes()

_SAME_THOUGHT_WITHIN = timedelta(minutes=3)
# Telegram's apps cut a long paste at a break past the middle of 4,096, and send it all at once.
_SHORTEST_CUT_PIECE = 2048
_HARD_CUT = 4096
_SAME_PASTE_WITHIN = timedelta(seconds=2)


def take(chat: Chat, message: Incoming) -> None:
    previous = chat.journal.links.first(
        "bot = 'recorder' AND text IS NOT NULL AND message_id < ?",
        message.message_id,
        order="message_id DESC",
    )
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
    previous = entries.latest(journal)
    # Someone else's "70% sure" is not the user's forecast.
    forwarded = {"origin": message.origin, "confidence": None}
    entry = entries.record(journal, message.text, message.at, **forwarded if message.origin else {})
    attachments.keep(chat, message, entry)

    buttons = [chat.button(texts.UNDO, "undo", entry.id)]
    if entry.due_on or entry.confidence is not None or entry.decided_on != entry.written_at.date():
        buttons.append(chat.button(texts.CORRECT, "correct", entry.id))
    if is_question(entry.text):
        buttons.append(chat.button(texts.JUST_ASKING, "just asking", entry.id))
    recent = previous and abs(message.at - previous.written_at) <= _SAME_THOUGHT_WITHIN
    if previous and recent and previous.status == "open":
        buttons.append(chat.button(texts.ADD_TO_PREVIOUS, "join", entry.id, previous.id))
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
    return (
        len(previous.text or "") >= _SHORTEST_CUT_PIECE
        and abs(message.at - previous.at) <= _SAME_PASTE_WITHIN
        and not message.file_kind
        and message.origin == (entry := chat.entry(previous.entry_id)).origin
        and len(entry.text) + len(message.text) < MAX_ENTRY_LENGTH
    )


def _join(chat: Chat, previous: Link, message: Incoming) -> None:
    journal = chat.journal
    entry, note = chat.entry(previous.entry_id), journal.notes.get(previous.note_id)
    gap = "" if len(previous.text or "") == _HARD_CUT else "\n"
    if note:
        journal.notes.update(note, text=f"{note.text}{gap}{message.text}".strip())
    else:
        entries.extend(journal, entry, message.text, message.at, gap)
    attachments.keep(chat, message, entry, note)
    if message.text:
        chat.say(understood(chat.journal, entry, texts.JOINED), entry_id=entry.id)
        recall.look_for_reminder(chat, entry)


@routes.button("join")
def add_to_previous(chat: Chat, tap: Tap) -> None:
    journal, entry = chat.journal, chat.entry(tap.id)
    # The one named on the button may since have been joined to the one before it.
    earliest = entry.written_at - 2 * _SAME_THOUGHT_WITHIN
    previous = journal.entries.first(
        "id <= CAST(? AS INTEGER) AND id < ? AND julianday(written_at) >= julianday(?)",
        *(tap.value, entry.id, earliest),
        order="id DESC",
    )
    if not previous or not entries.is_untouched(journal, entry):
        raise StaleButton
    entries.extend(journal, previous, entry.text, entry.written_at)
    entries.absorb(journal, entry, into=previous)
    joined = understood(chat.journal, previous, texts.JOINED)
    chat.say(joined, entry_id=previous.id, replaces=tap.message_id)


@routes.button("just asking")
def just_asking(chat: Chat, tap: Tap) -> None:
    entry = chat.entry(tap.id)
    if entry.status != "open":
        raise StaleButton
    chat.journal.entries.update(entry, status="question")
    back = chat.button(texts.IT_IS_A_DECISION, "reopen", entry.id)
    chat.say(texts.LEFT_OUT_OF_REVIEW, buttons=[[back]], replaces=tap.message_id)


@routes.job("recorder file")
async def fetch_file(work: Work) -> Finish:
    heard = await attachments.fetch(work)

    def finish(chat: Chat) -> None:
        if (entry := attachments.report(chat, work, heard)) and heard:
            _put_transcript(chat, entry, heard, chat.link_to(work.job.payload["message"]))
        imports.offer_import(chat, work.job.payload["file"])

    return finish


def _put_transcript(chat: Chat, entry: Entry, heard: str, link: Link | None) -> None:
    journal = chat.journal
    if note := journal.notes.get(link.note_id if link else None):
        journal.notes.update(note, text=f"{note.text}\n{heard}".strip())
        return
    before = understood(chat.journal, entry, texts.NOTED)
    entries.follow_language(journal, heard)
    entries.extend(journal, entry, heard, entry.written_at)
    if (after := understood(chat.journal, entry, texts.NOTED)) != before:
        correct = chat.button(texts.CORRECT, "correct", entry.id)
        chat.say(after, buttons=[[correct]], entry_id=entry.id)
    recall.look_for_reminder(chat, entry)


def greet(chat: Chat) -> None:
    link = access.start_link(chat.store, "reviewer") if chat.channel == "telegram" else None
    meet = link and general.MEET_THE_REVIEWER(when=preferences.weekly(chat.journal), link=link)
    chat.say(chat.words(general.RECORDER_WELCOME, meet, between="\n\n"))
