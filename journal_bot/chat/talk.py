"""Talking to the journal through a chat model: the recent turns, and its words after the bot's."""

from datetime import date, timedelta
from functools import partial
from typing import Any

from journal_bot.chat import lookups
from journal_bot.chat.routes import job
from journal_bot.chat.turn import Chat
from journal_bot.chat.work import Finish, Work
from journal_bot.llm import excerpt, may_use_model
from journal_bot.recall import answers
from journal_bot.store import Journal
from journal_bot.store.models import Query
from journal_bot.texts import model as texts

QUERIES_KEPT_FOR = timedelta(days=7)
_TURNS_IN_VIEW = 8
_ENDS_AFTER = timedelta(minutes=30)


def turns(journal: Journal) -> list[Query]:
    """Of the conversation that is going on, oldest first."""
    found: list[Query] = []
    for turn in journal.queries.answered(_TURNS_IN_VIEW) if may_use_model(journal) else ():
        if abs((found[0].at if found else journal.now) - turn.at) > _ENDS_AFTER:
            break
        found.insert(0, turn)
    return found


def remember(
    journal: Journal, question: str, answer: str | None, listed: list[int]
) -> Query | None:
    """A list is kept as its numbers: its clipped lines could hold half a secret, unrecognised."""
    if not may_use_model(journal):
        return None
    journal.queries.delete_before(journal.now - QUERIES_KEPT_FOR)
    said = f"{answer or ''}\nListed: {' '.join(f'[{id}]' for id in listed) or 'nothing'}"
    return journal.queries.add(Query(text=question, answer=said.strip(), at=journal.now))


async def answer(work: Work, question: str, earlier: list[Query]) -> str | None:
    task = {
        "earlier": [{"asked": excerpt(t.text, 500), "answer": t.answer} for t in earlier],
        "question": excerpt(question, 1000),
    }
    last = answers.cited(earlier[-1].answer or "") if earlier else []
    again: list[tuple[answers.Source, str]] = [("card", " ".join(map(str, last)))] if last else []
    async with work.typing():
        return await _ask(work, task, [*again, ("search", question)])


async def _ask(
    work: Work,
    task: dict[str, Any],
    first: list[tuple[answers.Source, str]],
    but: int | None = None,
) -> str | None:
    if not may_use_model(work.journal):
        return None
    look_up = partial(lookups.look_up, work, but=but)
    found = [await look_up(*each) for each in first]
    task = {"today": work.journal.today.isoformat(), **task}
    return await answers.answer(work.model, work.journal, task, found, look_up)


def still_holds(chat: Chat, answer: str) -> bool:
    """An entry that it cites may have been undone meanwhile."""
    return all(map(chat.journal.entries.get, answers.cited(answer)))


@job("add to answer", lane="recall")
async def add_to_answer(work: Work, turn_id: int) -> Finish | None:
    """After a list or figures, which went out at once."""
    turn = work.journal.queries.get(turn_id)
    if not turn or not (said := await answer(work, turn.text, [])):
        return None

    def finish(chat: Chat) -> None:
        if still_holds(chat, said):
            chat.journal.queries.update(turn, answer=f"{turn.answer}\n{said}")
            chat.say(said)

    return finish


@job("help to decide", lane="talk")
async def help_to_decide(work: Work, entry_id: int) -> Finish | None:
    if not (entry := work.journal.entries.get(entry_id)):
        return None
    task = {"deciding": excerpt(entry.text, 1500)}
    said = await _ask(work, task, [("search", entry.text)], but=entry_id)

    def finish(chat: Chat) -> None:
        asked = chat.journal.notes.last(entry_id=entry_id, text="")
        if said and asked and still_holds(chat, said):
            chat.say(texts.FROM_YOUR_JOURNAL(text=said), entry_id=entry_id, note_id=asked.id)

    return finish


@job("add to letter", lane="talk")
async def add_to_letter(work: Work, first: date, last: date) -> Finish:
    days = f"{first} to {last}"
    said = await _ask(work, {"letter": days}, [("dates", days)])

    def finish(chat: Chat) -> None:
        if said and still_holds(chat, said):
            chat.say(texts.MORE_ON_LAST_MONTH(text=said))

    return finish
