"""/forget: one entry or the whole journal, each after a confirmation."""

from datetime import timedelta

from journal_bot.background import in_own_thread
from journal_bot.chat import views
from journal_bot.chat.frontend import TryLater
from journal_bot.chat.routes import button, command, job
from journal_bot.chat.turn import Chat, StaleButton
from journal_bot.chat.work import Finish, Work
from journal_bot.forget import files, rows
from journal_bot.forget.files import StillBeingRead, tidy_outgoing
from journal_bot.forget.rows import TIDY_JOB
from journal_bot.journal.sitting import Sitting
from journal_bot.store.models import Entry
from journal_bot.texts import Text
from journal_bot.texts import forget as texts
from journal_bot.texts.recorder import NO_ENTRIES
from journal_bot.words import clip

EVERYTHING = ("all", "everything", "全部", "所有")
_ERASE_BUTTON_LASTS = timedelta(minutes=10)


@command("forget")
def forget_command(chat: Chat, argument: str) -> None:
    if argument.lower() in EVERYTHING:
        _ask_to_erase(chat)
    elif not argument.removeprefix("#").isdecimal():
        chat.say(texts.WHICH)
    elif entry := views.entry_named(chat, argument):
        ask_to_forget(chat, entry)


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


@button("ask to forget")
def ask_to_forget(chat: Chat, entry: Entry) -> None:
    ways = [cancel.button(chat, texts.CANCEL), forget.button(chat, texts.FORGET, entry)]
    chat.say(question_about(chat, entry), buttons=[ways])


@button("forget", typed=False)  # typed, "forget it" means the opposite
def forget(chat: Chat, entry: Entry) -> None:
    sitting = Sitting(chat.journal)
    cut_short = sitting.is_at(entry) and sitting.queue[-1] != entry.id
    rows.forget(chat.journal, entry)
    chat.replace(texts.FORGETTING(id=entry.id))  # the question quotes the entry
    scrub.later(chat, entry.id, cut_short)


@button("forget nothing")
def cancel(chat: Chat) -> None:
    chat.replace(texts.CANCELLED)


def _ask_to_erase(chat: Chat) -> None:
    journal = chat.journal
    if not (newest := journal.entries.last()):
        chat.say(NO_ENTRIES)
        return
    confirm = erase.button(chat, texts.ERASE, newest, int(journal.now.timestamp()))
    ways = [cancel.button(chat, texts.CANCEL), confirm]
    chat.say(texts.ASK_TO_ERASE(n=journal.entries.count()), buttons=[ways])


@button("erase")
def erase(chat: Chat, newest: Entry, asked_at: int) -> None:
    """The button is for the journal as it was just now, so a stray tap later erases nothing."""
    journal = chat.journal
    too_old = asked_at < (journal.now - _ERASE_BUTTON_LASTS).timestamp()
    if too_old or newest != journal.entries.last():
        raise StaleButton
    rows.erase(journal, keep_unread_messages=True)  # they came after this tap
    chat.replace(texts.ERASING)
    scrub.later(chat, None, review_cut_short=False)


@job("scrub", lane="forgetting")
async def scrub(work: Work, entry: int | None, review_cut_short: bool) -> Finish:
    try:
        await in_own_thread(lambda: files.finish_forgetting(work.store.settings, work.store.clock))
    except StillBeingRead:
        raise TryLater from None
    resume = texts.REVIEW_GOES_ON if review_cut_short else None
    return lambda chat: chat.say(farewell(chat, entry), resume)


@job(TIDY_JOB, lane="forgetting")
async def tidy(work: Work) -> None:
    tidy_outgoing(work.store, work.job.user_id)
