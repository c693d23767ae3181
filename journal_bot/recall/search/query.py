"""What is searched for."""

from concurrent.futures import Future
from dataclasses import dataclass
from functools import cached_property

from journal_bot.reading.grammar import find_tags
from journal_bot.reading.reader import without_bookkeeping
from journal_bot.recall.search.meaning import Meaning
from journal_bot.recall.search.rarity import weight
from journal_bot.recall.search.space import Placed
from journal_bot.recall.search.terms import terms
from journal_bot.store.models import MAX_ENTRY_LENGTH

_MOST_TERMS = 96
_MOST_KEYWORDS = 24


@dataclass(frozen=True)
class Query:
    text: str
    weights: dict[str, float]  # of its terms, the most telling first
    tags: frozenset[str]
    placing: Future[Placed | None]

    @classmethod
    def of(cls, text: str, meaning: Meaning) -> "Query":
        text = text[:MAX_ENTRY_LENGTH].encode(errors="replace").decode()  # no lone surrogates
        # Half of all entries say "70% sure, check in two weeks", which makes none of them alike.
        gist = without_bookkeeping(text).strip() or text.strip()
        placing = meaning.of_query(text)
        tags = [name for name, _ in find_tags(text)]
        weights = {term: weight(term) for term in terms(" ".join([gist, *tags]))}
        telling = sorted(weights, key=weights.__getitem__, reverse=True)[:_MOST_TERMS]
        return cls(
            text=text,
            weights={term: weights[term] for term in telling},
            tags=frozenset(tags),
            placing=placing,
        )

    @cached_property
    def placed(self) -> Placed | None:
        """None while there is no embedder."""
        return self.placing.result()

    @property
    def keywords(self) -> list[str]:
        """The terms worth looking up in the index."""
        enough = max(self.weights.values(), default=0) / 10
        return [term for term, value in self.weights.items() if value >= enough][:_MOST_KEYWORDS]
