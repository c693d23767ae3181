"""Reading the entries that were kept while there was no encoder, or came by an import."""

from journal_bot.journal import unread
from journal_bot.reading import reader
from journal_bot.recall import news
from journal_bot.store import Store
from journal_bot.store.models import Entry


def read_all(store: Store) -> None:
    """Oldest first, so that news finds its decision. It blocks."""
    done = 0
    while (waiting := store.next_unread(after=done)) and reader.is_ready():
        user_id, done = waiting
        if entry := store.journal(user_id).entries.get(done):
            read_entry(store, user_id, entry)


def read_entry(store: Store, user_id: int, entry: Entry) -> Entry | None:
    """The entry as it is afterwards. The write lock is not held while the encoder works."""
    journal = store.journal(user_id)
    readings = unread.read(unread.of_entry(journal, entry))
    with store.transaction():
        unread.take(journal, readings)
    if (now := journal.entries.get(entry.id)) and entry.unread_since and news.might_be_news(now):
        likely = news.subjects(now, news.candidates(journal, now))
        with store.transaction():
            news.place_news(journal, now, likely)
    return now
