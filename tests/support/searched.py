"""A small journal and its search."""

from datetime import UTC, datetime

from journal_bot.recall.search import Search
from journal_bot.settings import Settings
from journal_bot.store import OWNER, Store
from journal_bot.store.models import Card, Entry, Reminder

MOVER = {
    "text": "Took the cheaper mover, Brannigan & Sons, $1,450 by phone. Charged more for stairs.",
    "scene": "Choosing a moving company",
    "decision": "Took the cheapest phone quote",
    "pattern": "Hidden costs",
    "lesson": "A phone quote isn't a price",
    "action": "Get every fee in writing first",
}

LOAN = {
    "text": "借给表弟两万块，没写借条，两年了也没还，现在见面都尴尬。",
    "scene": "亲戚来借钱",
    "decision": "借了两万，没约定什么时候还",
    "lesson": "借给亲友的钱多半要不回来，还伤感情",
    "action": "只借送得起的数目",
}

KNEE = {
    "text": "Kept running on a sore knee before the marathon. Out for four months.",
    "decision": "Kept running on a sore knee",
    "lesson": "Training through pain turns a niggle into an injury",
    "action": "Rest at the first pain",
}

MOVING_AGAIN = "Moving flat next month, the cheapest removal firm gave me a price over the phone"


class Searched:
    """A journal and its search, with a clock that a test can move."""

    def __init__(self, data_dir, **settings):
        self.now = datetime(2027, 1, 4, tzinfo=UTC)
        self.store = Store(Settings(data_dir=data_dir, **settings), lambda: self.now)
        self.search = Search(self.store)
        self.journal = self.store.journal()

    def write(self, text, *, user=OWNER, tags=(), status="open", state="saved", **card):
        journal = self.store.journal(user)
        when = {"written_at": self.now, "decided_on": self.now.date()}
        entry = journal.entries.add(Entry(text=text, tags=list(tags), status=status, **when))
        if card:
            journal.cards.add(Card(id=entry.id, state=state, **card))
        return entry.id

    def vote(self, text, card_id, **vote):
        shown = Reminder(entry_id=self.write(text), card_id=card_id, at=self.now, score=0, why="")
        self.journal.reminders.add(shown.model_copy(update=vote))

    def find(self, query, **options):
        return self.search.find(OWNER, query, **options)

    def fitting(self, query, **options):
        return [hit.entry_id for hit in self.find(query, **options).hits if hit.fit != "none"]

    def reminder(self, query):
        return next((h.entry_id for h in self.find(query).lessons[:1] if h.fit == "remind"), None)

    def lesson_scores(self, query):
        return {hit.entry_id: hit.score for hit in self.find(query).lessons}
