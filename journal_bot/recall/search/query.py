"""What is searched for."""

from concurrent.futures import Future
from dataclasses import dataclass
from functools import cached_property

from journal_bot.reading.grammar import find_tags
from journal_bot.reading.reader import without_bookkeeping
from journal_bot.recall.search.meaning import Meaning
from journal_bot.recall.search.rarity import weigh_terms
from journal_bot.recall.search.space import Placed
from journal_bot.recall.search.terms import terms
from journal_bot.store.models import MAX_ENTRY_LENGTH

_MOST_KEYWORDS = 24
_BESIDE_THE_SUBJECT = 0.5  # what the other words of a question count for


@dataclass(frozen=True)
class SearchText:
    text: str
    subject: str | None  # of a question
    placing: Future[Placed | None]

    @classmethod
    def of(cls, text: str, meaning: Meaning, subject: str | None = None) -> "SearchText":
        text = text[:MAX_ENTRY_LENGTH].encode(errors="replace").decode()  # no lone surrogates
        subject = subject and subject.encode(errors="replace").decode()
        return cls(text, subject, meaning.of_query(text, subject))

    @cached_property
    def placed(self) -> Placed | None:
        """None while there is no embedder."""
        return self.placing.result()

    @cached_property
    def tags(self) -> set[str]:
        return {name for name, _ in find_tags(self.text)}

    @cached_property
    def weights(self) -> dict[str, float]:
        """Of its terms, the most telling first."""
        self.placing.result()  # the encoder's pass is then remembered
        # Half of all entries say "70% sure, check in two weeks", which makes none of them alike.
        gist = without_bookkeeping(self.text).strip() or self.text
        weights = weigh_terms(" ".join([gist, *self.tags]))
        if self.subject:
            for term in weights.keys() - terms(self.subject):
                weights[term] *= _BESIDE_THE_SUBJECT
        return weights

    @property
    def keywords(self) -> list[str]:
        """The terms worth looking up in the index. They need no encoder."""
        weights = weigh_terms(self.text)
        enough = max(weights.values(), default=0) / 10
        return [term for term, value in weights.items() if value >= enough][:_MOST_KEYWORDS]
