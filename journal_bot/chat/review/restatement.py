"""How the reviewer puts an entry before the user again."""

from datetime import date

from journal_bot.chat import views
from journal_bot.chat.turn import Chat, Line
from journal_bot.journal.sitting import Sitting
from journal_bot.journal.story import said_about, tell
from journal_bot.store.models import Entry
from journal_bot.texts import WEEKDAYS, Text
from journal_bot.texts import review as texts
from journal_bot.words import clip, percent

_QUOTED_WHOLE = 600


def _when(chat: Chat, entry: Entry) -> Text:
    day: date = entry.written_at.date()
    age = (chat.journal.today - day).days
    return (
        texts.TODAY if age == 0 else texts.ON(day=WEEKDAYS[day.weekday()] if 0 < age < 7 else day)
    )


def in_a_sentence(chat: Chat, entry: Entry) -> Text:
    """What was decided and expected. Where the reading found less, the entry is quoted."""
    before_result = [
        n for n in said_about(chat.journal, entry) if n.topic in ("expectation", "choice")
    ]
    story, when = tell(entry, before_result), _when(chat, entry)
    if entry.source == "agent":
        return texts.AGENT_WROTE(when=when, text=clip(entry.text, _QUOTED_WHOLE))
    if not story["expected"] or story["actual"] or entry.kind != "decision":
        return texts.YOU_WROTE(when=when, text=clip(views.body(chat, entry), _QUOTED_WHOLE))
    words = {role: clip(story[role] or "", 200) for role in story.parts}
    if entry.confidence is None:
        return texts.YOU_DECIDED(when=when, **words)
    return texts.YOU_WERE_SURE(when=when, percent=percent(entry.confidence), **words)


def restated(chat: Chat, entry: Entry) -> list[Line]:
    """It also sends the files whose content the text does not give."""
    journal, sitting = chat.journal, Sitting(chat.journal)
    views.show_files(chat, journal.attachments.where(entry_id=entry.id, transcribed=False))
    place = len(sitting.queue) > 1 and f"{sitting.position + 1}/{len(sitting.queue)}"
    notes = [note for note in said_about(journal, entry) if note.topic != "expectation"]
    notes = [note for note in notes if note.topic != "interim" or note is notes[-1]]
    return [
        chat.words(place, in_a_sentence(chat, entry)),
        *(views.note_line(note, 400) for note in notes[-4:]),
    ]
