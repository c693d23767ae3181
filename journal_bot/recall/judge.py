"""A chat model's last word on which lesson to bring back, and its line on why."""

from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel

from journal_bot.cards import checks, trial
from journal_bot.llm import ChatModel, excerpt
from journal_bot.recall.search import Hit
from journal_bot.store import Journal
from journal_bot.store.models import Card
from journal_bot.words import language_of

_LONGEST_REASON = 200


@dataclass(frozen=True, kw_only=True)
class Chosen(Hit):
    reason: str | None  # for the user; unlike `why`, it holds journal text


class Pick(BaseModel):
    card: int | None
    why: str | None = None


async def choose(
    model: ChatModel, journal: Journal, text: str, lessons: list[Hit], otherwise: Hit | None
) -> Hit | None:
    """`otherwise` stands if the model is a weak judge, or gives no verdict."""

    async def ask(material: dict[str, Any]) -> Pick | None:
        numbers = [None, *(card["number"] for card in material["cards"])]
        return await model.ask(
            journal,
            "judge",
            material,
            Pick,
            check=lambda choice: [] if choice.card in numbers else ["there is no such card"],
        )

    if not await trial.passes(model, journal, "judge", ask, lambda choice: choice.card):
        return otherwise
    gists = {
        number: gist(card)
        for number, hit in enumerate(lessons, 1)
        if (card := journal.cards.get(hit.entry_id))
    }
    cards = [{"number": number, **fields} for number, fields in gists.items()]
    if not (choice := await ask({"entry": excerpt(text, 1500), "cards": cards})):
        return otherwise
    if choice.card is None:
        return None
    hit, reason = lessons[choice.card - 1], " ".join((choice.why or "").split())
    is_sound = (
        language_of(reason) == journal.language
        and not checks.rambles(reason, _LONGEST_REASON)
        and not checks.inventions(reason, "\n".join([text, *gists[choice.card].values()]))
    )
    why = f"{hit.why}; chosen by the model"
    return Chosen(hit.entry_id, hit.score, "remind", why, reason=reason if is_sound else None)


def gist(card: Card) -> dict[str, str]:
    told = {name: text for name, text in card.fields().items() if name not in ("expected", "gap")}
    return {name: excerpt(text, 240) for name, text in told.items() if text}
