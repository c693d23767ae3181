"""/forget: one entry or the whole journal, each after a confirmation."""

from datetime import timedelta

from journal_bot.background import in_own_thread
from journal_bot.chat import views
from journal_bot.chat.commands.browse import entry_named
from journal_bot.chat.routes import Finish, Routes, TryLater, Work
from journal_bot.chat.turn import Chat, StaleButton, Tap
from journal_bot.forget import files, rows
from journal_bot.forget.files import StillBeingRead, tidy_outgoing
from journal_bot.forget.rows import TIDY_JOB
from journal_bot.store.models import Entry
from journal_bot.texts import Text
from journal_bot.texts import forget as texts
from journal_bot.texts.recorder import NO_ENTRIES
from journal_bot.words import clip

routes = Routes()
EVERYTHING = ("all", "everything", "全部", "所有")
_ERASE_BUTTON_LASTS = timedelta(minutes=10)


@routes.command("forget")
def forget_command(chat: Chat, argument: str) -> None:
    if argument.lower() in EVERYTHING:
        _ask_to_erase(chat)
    elif not argument.removeprefix("#").isdecimal():
        chat.say(texts.WHICH)
    elif entry := entry_named(chat, argument):
        ask_to_forget(chat, Tap("ask to forget", entry.id))


def question_about(chat: Chat, entry: Entry) -> Text:
    opening = clip(views.body(chat, entry), 200)
    return texts.ASK_TO_FORGET(id=entry.id, day=entry.written_at.date(), text=opening)


def farewell(chat: Chat, entry_id: int | None) -> str:
    settings = chat.journal.settings
    used_a_provider = settings.model or settings.embedding_url or settings.transcription_url
    return chat.words(
        texts.FORGOTTEN(id=entry_id) if entry_id else texts.ERASED,
        texts.OUT_OF_REACH,
        texts.SENT_TO_A_MODEL if used_a_provider else None,
        between="\n",
    )


@routes.button("ask to forget")
def ask_to_forget(chat: Chat, tap: Tap) -> None:
    entry = chat.entry(tap.id)
    ways = [
        chat.button(texts.CANCEL, "forget nothing"),
        chat.button(texts.FORGET, "forget", tap.id),
    ]
    chat.say(question_about(chat, entry), buttons=[ways], about=[entry.id])


@routes.button("forget")
def forget(chat: Chat, tap: Tap) -> None:
    entry, review = chat.entry(tap.id), chat.journal.reviews.first("step != 'idle'")
    cut_short = review and review.entry_id == entry.id and review.queue[-1] != entry.id
    rows.forget(chat.journal, entry)
    # In place of the question, which quotes the entry.
    chat.say(texts.FORGETTING(id=entry.id), replaces=tap.message_id)
    chat.later("scrub", "forgetting", entry=entry.id, review_cut_short=bool(cut_short))


@routes.button("forget nothing")
def cancel(chat: Chat, tap: Tap) -> None:
    chat.say(texts.CANCELLED, replaces=tap.message_id)


def _ask_to_erase(chat: Chat) -> None:
    journal = chat.journal
    if not (newest := journal.entries.first(order="id DESC")):
        chat.say(NO_ENTRIES)
        return
    ways = [
        chat.button(texts.CANCEL, "forget nothing"),
        chat.button(texts.ERASE, "erase", newest.id, int(journal.now.timestamp())),
    ]
    chat.say(texts.ASK_TO_ERASE(n=journal.entries.count()), buttons=[ways])


@routes.button("erase")
def erase(chat: Chat, tap: Tap) -> None:
    """The button is for the journal as it was just now, so a stray tap later erases nothing."""
    journal, newest = chat.journal, chat.journal.entries.first(order="id DESC")
    asked_at = int(tap.value) if tap.value.isdecimal() else 0
    too_old = asked_at < (journal.now - _ERASE_BUTTON_LASTS).timestamp()
    if too_old or not newest or newest.id != tap.id:
        raise StaleButton
    rows.erase(journal, keep_unread_messages=True)  # they came after this tap
    chat.say(texts.ERASING, replaces=tap.message_id)
    chat.later("scrub", "forgetting", entry=None, review_cut_short=False)


@routes.job("scrub")
async def scrub(work: Work) -> Finish:
    settings, clock, payload = work.store.settings, work.store.clock, work.job.payload
    try:
        await in_own_thread(lambda: files.finish_forgetting(settings, clock))
    except StillBeingRead:
        raise TryLater from None
    resume = texts.REVIEW_GOES_ON if payload["review_cut_short"] else None
    return lambda chat: chat.say(farewell(chat, payload["entry"]), resume)


@routes.job(TIDY_JOB)
async def tidy(work: Work) -> None:
    tidy_outgoing(work.store, work.job.user_id)
