"""/forget: one entry or the whole journal, each after a confirmation."""

from datetime import timedelta

from journal_bot.background import in_own_thread
from journal_bot.chat import views
from journal_bot.chat.frontend import TryLater
from journal_bot.chat.routes import button, command, job
from journal_bot.chat.turn import Chat, StaleButton
from journal_bot.chat.work import Finish, Work
from journal_bot.forget import backups, files, rows
from journal_bot.forget.rows import TIDY_JOB
from journal_bot.journal.sitting import Sitting
from journal_bot.store import OWNER, Journal
from journal_bot.store.database import StillBeingRead
from journal_bot.store.models import Entry
from journal_bot.texts import Text
from journal_bot.texts import forget as texts
from journal_bot.texts.recorder import NO_ENTRIES, NO_SUCH_ENTRY
from journal_bot.words import clip

EVERYTHING = ("all", "everything", "全部", "所有")
_ERASE_BUTTON_LASTS = timedelta(minutes=10)


@command("forget")
def forget_command(chat: Chat, argument: str) -> None:
    number = argument.removeprefix("#")[:18]
    if argument.lower() in EVERYTHING:
        _ask_to_erase(chat)
    elif not argument.removeprefix("#").isdecimal():
        chat.say(texts.WHICH)
    elif not (target := backups.find(chat.store, chat.journal, int(number))):
        chat.say(NO_SUCH_ENTRY(id=number))
    elif target.now_part_of:
        chat.say(texts.NOW_PART_OF(id=number, other=target.now_part_of))
    else:
        ask_to_forget(chat, target.entry)


def question_about(chat: Chat, entry: Entry) -> Text:
    opening = clip(views.body(chat, entry), 200)
    return texts.ASK_TO_FORGET(id=entry.id, day=entry.written_at.date(), text=opening)


def question_about_all(journal: Journal) -> Text:
    count = journal.entries.count()
    return texts.ASK_TO_ERASE(n=count) if count else texts.ASK_TO_ERASE_THE_REST


def farewell(chat: Chat, entry_id: int | None) -> str:
    settings, left = chat.journal.settings, files.not_cleaned(chat.store)
    used_a_provider = settings.model or settings.embedding_url or settings.transcription_url
    is_owner = chat.journal.user.id == OWNER
    return chat.words(
        texts.FORGOTTEN(id=entry_id) if entry_id else texts.ERASED,
        texts.COPY_MAY_REMAIN if left else texts.GONE_FROM_BACKUPS,
        (_name_files(left) if is_owner else texts.OWNER_IS_TOLD) if left else None,
        texts.OUT_OF_REACH,
        texts.SENT_TO_A_MODEL if used_a_provider else None,
        between="\n",
    )


def _name_files(paths: list[str]) -> Text:
    return texts.NOT_CLEANED(files="\n".join(paths))


@button("ask to forget")
def ask_to_forget(chat: Chat, entry: Entry) -> None:
    ways = [cancel.button(chat, texts.CANCEL), forget.button(chat, texts.FORGET, entry.id)]
    chat.say(question_about(chat, entry), buttons=[ways])


@button("forget", typed=False)  # typed, "forget it" means the opposite
def forget(chat: Chat, entry_id: int) -> None:
    target = backups.find(chat.store, chat.journal, entry_id)
    if not target or target.now_part_of:
        raise StaleButton
    sitting = Sitting(chat.journal)
    cut_short = sitting.is_at(target.entry) and sitting.queue[-1] != entry_id
    rows.forget(chat.journal, target.entry, target.from_backup)
    chat.replace(texts.FORGETTING(id=entry_id))  # the question quotes the entry
    scrub.later(chat, entry_id, cut_short)


@button("forget nothing")
def cancel(chat: Chat) -> None:
    chat.replace(texts.CANCELLED)


def _ask_to_erase(chat: Chat) -> None:
    journal = chat.journal
    if not backups.has_anything(chat.store, journal):
        chat.say(NO_ENTRIES)
        return
    confirm = erase.button(chat, texts.ERASE, _newest(journal), int(journal.now.timestamp()))
    ways = [cancel.button(chat, texts.CANCEL), confirm]
    chat.say(question_about_all(journal), buttons=[ways])


def _newest(journal: Journal) -> int:
    return entry.id if (entry := journal.entries.last()) else 0


@button("erase")
def erase(chat: Chat, newest: int, asked_at: int) -> None:
    """The button is for the journal as it was just now, so a stray tap later erases nothing."""
    journal = chat.journal
    too_old = asked_at < (journal.now - _ERASE_BUTTON_LASTS).timestamp()
    if too_old or newest != _newest(journal):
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

    def finish(chat: Chat) -> None:
        chat.say(farewell(chat, entry), texts.REVIEW_GOES_ON if review_cut_short else None)
        if chat.journal.user.id != OWNER and (left := files.not_cleaned(chat.store)):
            owner = Chat(chat.store, OWNER, "recorder", chat.channel)
            owner.say(texts.SOMEONE_FORGOT, _name_files(left))

    return finish


@job(TIDY_JOB, lane="forgetting")
async def tidy(work: Work) -> None:
    files.tidy_outgoing(work.store)
