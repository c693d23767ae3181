"""Scores the candidates."""

from dataclasses import dataclass

from journal_bot.embedder.vectors import Vectors
from journal_bot.search.documents import passages
from journal_bot.search.index import Candidates
from journal_bot.search.meaning import Meaning, stored_vectors
from journal_bot.search.results import Fit, Found, Hit
from journal_bot.search.terms import terms
from journal_bot.store import Journal


@dataclass(frozen=True)
class Query:
    terms: list[str]
    vectors: Vectors | None

    @classmethod
    def of(cls, text: str, meaning: Meaning) -> "Query":
        return cls(terms(text)[:64], meaning.of_query(passages(text)[:4]))


def rank(journal: Journal, query: Query, candidates: Candidates, meaning: Meaning) -> Found:
    vectors = stored_vectors(journal.db, meaning.name, list(candidates.terms))
    hits = []
    for id, text in candidates.terms.items():
        near = 0.0
        if query.vectors is not None and id in vectors:
            near = float((vectors[id] @ query.vectors.T).max())
        words = sum(f" {term} " in text for term in query.terms) / max(len(query.terms), 1)
        score = near + 0.3 * words
        fit: Fit = "remind" if score > 0.6 else "plausible" if score >= 0.3 else "none"
        hits.append(Hit(id, score, fit, f"meaning {near:.2f} words {words:.2f}"))
    hits.sort(key=lambda hit: -hit.score)
    lessons = [hit for hit in hits if (card := journal.cards.get(hit.entry_id)) and card.reminds]
    return Found(hits[:8], lessons[:8], query.vectors is not None)
