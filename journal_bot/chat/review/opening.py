"""Starting, resuming and stopping a review."""

import math

from journal_bot.chat import views
from journal_bot.chat.commands import preferences
from journal_bot.chat.routes import button, command
from journal_bot.chat.turn import Chat
from journal_bot.journal import access, schedule
from journal_bot.journal.sitting import Sitting
from journal_bot.store.models import Entry
from journal_bot.texts import Text, general
from journal_bot.texts import review as texts

_MINUTES_AN_ENTRY = 1.3


def greet(chat: Chat) -> None:
    journal, sitting = chat.journal, Sitting(chat.journal)
    chat.say(general.REVIEWER_WELCOME(when=preferences.weekly(journal), zone=journal.zone))
    # It may have begun while this chat could not be reached.
    if sitting.is_open and sitting.position == 0:
        begin(chat)
    elif sitting.is_open:
        sitting.resume()


@command("review")
def review(chat: Chat, _: str) -> None:
    if chat.bot == "recorder" and chat.channel.two_chats:
        chat.say(texts.REVIEW_IS_THERE(link=access.start_link(chat.store, "reviewer")))
    if (sitting := Sitting(chat.journal)).skip_settled():
        sitting.resume()
    else:
        begin(chat.with_bot("reviewer"))


@button("continue")
def continue_review(chat: Chat) -> None:
    if (sitting := Sitting(chat.journal)).skip_settled():
        sitting.resume()
    else:
        begin(chat, schedule.next_sitting(chat.journal, except_ids=sitting.queue))


@command("stop")
def stop(chat: Chat, _: str = "") -> None:
    sitting = Sitting(chat.journal)
    chat.say(texts.STOPPED if sitting.is_open else texts.NO_REVIEW_OPEN)
    sitting.stop()


def begin(chat: Chat, entries: list[Entry] | None = None) -> None:
    journal = chat.journal
    if entries := entries or schedule.next_sitting(journal):
        journal.entries.mark_offered(journal.today)
        _overview(chat, entries)
        Sitting(journal).begin(entries)
    else:
        chat.say(texts.NOTHING_TO_REVIEW, whats_next(chat))
        Sitting(journal).stop()


def _overview(chat: Chat, entries: list[Entry]) -> None:
    minutes = math.ceil(len(entries) * _MINUTES_AN_ENTRY)
    heading = chat.words(texts.YOUR_WEEK(n=len(entries), minutes=minutes))
    zone = preferences.ask_for_city.button(chat, texts.CHANGE_ZONE)
    chat.say(
        heading,
        *(
            f"{number}. {chat.words(entry.written_at.date(), views.title(chat, entry, 48))}"
            for number, entry in enumerate(entries, 1)
        ),
        buttons=[[zone]] if chat.channel.reaches_out else [],
        headings=[heading],
    )


def whats_next(chat: Chat) -> Text:
    journal = chat.journal
    for entry in journal.entries.not_yet_due(journal.today, limit=1):
        return texts.NEXT_DUE(title=views.title(chat, entry, 40), day=entry.check_day)
    return texts.NEXT_REVIEW(day=preferences.next_review_day(journal))
