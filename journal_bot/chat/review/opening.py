"""Starting, resuming and stopping a review."""

import math
from datetime import timedelta

from journal_bot.chat import talk, views
from journal_bot.chat.commands import browse, preferences
from journal_bot.chat.review import agents
from journal_bot.chat.routes import button, command
from journal_bot.chat.turn import Chat
from journal_bot.insights import letter
from journal_bot.journal import access, schedule
from journal_bot.journal.sitting import Sitting
from journal_bot.llm import may_use_model
from journal_bot.store.models import Entry
from journal_bot.texts import Text, general
from journal_bot.texts import review as texts
from journal_bot.words import clip

_MINUTES_AN_ENTRY = 1
_NOTES_SHOWN = 24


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
def stop(chat: Chat, _: str) -> None:
    sitting = Sitting(chat.journal)
    chat.say(texts.STOPPED if sitting.is_open else texts.NO_REVIEW_OPEN)
    sitting.stop()


def begin_weekly(chat: Chat) -> None:
    if parked := schedule.park_unanswered(chat.journal):
        titles = chat.listed(*(f"#{each.id} {views.title(chat, each, 32)}" for each in parked[:8]))
        chat.say(texts.PARKED_UNANSWERED(titles=titles))
    if chat.journal.entries.count_waiting(chat.journal.today):
        begin(chat)


def begin(chat: Chat, entries: list[Entry] | None = None) -> None:
    journal = chat.journal
    entries, notes = entries or schedule.next_sitting(journal), journal.entries.notes_left_out()
    if not entries and agents.begin(chat):
        return
    for entry in (*entries, *notes):
        journal.entries.update(entry, offered_on=entry.offered_on or journal.today)
    left_out = texts.NOTES_LEFT_OUT(n=len(notes)) if notes else None
    see = show_notes.button(chat, texts.SEE_NOTES, notes[0].id) if notes else None
    if not entries:
        chat.say(texts.NOTHING_TO_REVIEW, left_out, whats_next(chat), buttons=[[see]])
        Sitting(journal).stop()
        return
    _monthly_letter(chat)
    minutes = math.ceil(len(entries) * _MINUTES_AN_ENTRY)
    heading = chat.words(texts.YOUR_WEEK(n=len(entries), minutes=minutes))
    ask_zone = (
        chat.channel.reaches_out and not journal.user.zone and journal.first_time("zone", 365)
    )
    chat.say(
        chat.words(heading, left_out, between=" "),
        *(
            f"{number}. {chat.words(entry.written_at.date(), views.title(chat, entry, 48))}"
            for number, entry in enumerate(entries, 1)
        ),
        buttons=[
            [see, preferences.ask_for_city.button(chat, texts.CHANGE_ZONE) if ask_zone else None]
        ],
        headings=[heading],
    )
    Sitting(journal).begin(entries)


def _monthly_letter(chat: Chat) -> None:
    """On last month, with the first review of this one."""
    journal = chat.journal
    if journal.first_time("letter", within_days=journal.today.day):
        last = journal.today - timedelta(days=journal.today.day)
        if lines := letter.about(journal, last.replace(day=1), last):
            chat.say(*lines)
            if may_use_model(journal):
                talk.add_to_letter.later(chat, last.replace(day=1), last)


@button("notes")
def show_notes(chat: Chat, first_id: int) -> None:
    notes = chat.journal.entries.notes_from(first_id, _NOTES_SHOWN)
    chat.say(
        *(f"#{note.id} · {clip(note.text, 80)}" for note in notes),
        texts.TAP_A_DECISION,
        buttons=browse.number_buttons(chat, browse.reopen, notes),
    )


def whats_next(chat: Chat) -> Text:
    journal = chat.journal
    for entry in journal.entries.not_yet_due(journal.today, limit=1):
        return texts.NEXT_DUE(title=views.title(chat, entry, 40), day=entry.check_day)
    return texts.NEXT_REVIEW(day=preferences.next_review_day(journal))
