"""How the reviewer puts an entry before the user again."""

from journal_bot.capture import cues
from journal_bot.chat import views
from journal_bot.chat.turn import Chat, Line
from journal_bot.journal.sitting import Sitting
from journal_bot.store.models import Entry
from journal_bot.texts import WEEKDAYS, Text
from journal_bot.texts import review as texts
from journal_bot.words import clip

_RESTATED_IN_FULL = 4096


def you_wrote(chat: Chat, entry: Entry) -> Text:
    day = entry.written_at.date()
    age = (chat.journal.today - day).days
    when = WEEKDAYS[day.weekday()] if 0 < age < 7 else day
    if entry.source == "agent":
        return texts.AGENT_WROTE(day=when)
    return texts.YOU_WROTE_TODAY if age == 0 else texts.YOU_WROTE(day=when)


def restated(chat: Chat, entry: Entry) -> list[Line]:
    """It also sends the files whose content the text does not give."""
    views.show_files(chat, chat.journal.attachments.where(entry_id=entry.id, transcribed=False))
    sitting, text = Sitting(chat.journal), views.body(chat, entry)
    place = len(sitting.queue) > 1 and f"{sitting.position + 1}/{len(sitting.queue)}"
    notes = [n for n in chat.journal.notes.on(entry) if not cues.says_nothing(n.text)]
    return [
        chat.words(place, you_wrote(chat, entry)),
        texts.QUOTE(text=text if len(text) <= _RESTATED_IN_FULL else clip(text, _RESTATED_IN_FULL)),
        *(views.note_line(note, 400) for note in notes[-4:]),
        "",
    ]
