"""A chat model's answer to a question, from the cards that a search found."""

import re

from pydantic import BaseModel

from journal_bot.cards import checks
from journal_bot.llm import ChatModel, excerpt
from journal_bot.recall.judge import gist
from journal_bot.store import Journal
from journal_bot.store.models import Card

_CITATION = re.compile(r"\[(\d{1,18})\]")


class Answer(BaseModel):
    answer: str | None


async def from_cards(
    model: ChatModel, journal: Journal, question: str, cards: list[Card]
) -> str | None:
    """Each claim cites a card. Empty if none bears on the question."""
    gists = {card.id: gist(card) for card in cards}

    def check(reply: Answer) -> list[str]:
        if not reply.answer:
            return []
        cited = {int(number) for number in _CITATION.findall(reply.answer)}
        if not cited or not cited <= gists.keys():
            return ["cite the cards by their numbers, as [12]"]
        claims = _CITATION.sub("", reply.answer)
        told = [text for id in cited for text in gists[id].values()]
        counts = map(str, range(len(cited) + 1))  # it may say "twice" of two cards
        if invented := checks.inventions(claims, "\n".join([question, *told, *counts])):
            return [f"{', '.join(invented)} is on no card that you cite"]
        return ["it is too long"] if checks.rambles(claims, 700) else []

    material = {
        "question": excerpt(question, 1000),
        "cards": [{"number": id, **fields} for id, fields in gists.items()],
    }
    reply = await model.ask(journal, "answer", material, Answer, check=check, patience=0.5)
    return (reply.answer or "") if reply else None
