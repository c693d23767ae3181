"""The acknowledgement of an entry, in the chats and on the command line."""

from journal_bot.journal.story import tell
from journal_bot.store import Journal
from journal_bot.store.models import Entry
from journal_bot.texts import Text, render
from journal_bot.texts import recorder as texts
from journal_bot.words import clip, percent


def understood(journal: Journal, entry: Entry, opening: Text) -> str:
    """The opening word, then whatever was read from the entry, so that a misreading shows."""
    parts: list[Text | str] = [opening]
    if entry.origin:
        parts.append(texts.FORWARDED(origin=entry.origin))
    if entry.decided_on != entry.written_at.date():
        parts.append(texts.DECIDED_ON(day=entry.decided_on))
    if entry.confidence is not None:
        parts.append(percent(entry.confidence))
    if entry.forecast not in (None, entry.confidence):
        parts.append(texts.FORECAST_STANDS(percent=percent(entry.forecast or 0)))
    if entry.due_on and entry.status == "open":
        parts.append(texts.WILL_ASK(day=entry.due_on))
    if entry.tags:
        parts.append(" ".join(f"#{tag}" for tag in entry.tags))
    return " · ".join(render(part, journal.language, journal.today) for part in parts)


def as_kept(journal: Journal, entry: Entry) -> str:
    """For where there are no buttons to say more."""
    if entry.status == "done" and (decision := journal.entries.get(entry.result_of)):
        title = clip(tell(decision)["decision"] or "", 60)
        return render(texts.ADDED_TO(title=title), journal.language, journal.today)
    return understood(
        journal, entry, texts.NOTED if entry.status == "open" else texts.NOTED_AS_A_NOTE
    )
