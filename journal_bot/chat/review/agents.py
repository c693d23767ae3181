"""The last stage of the owner's review: what their agents got wrong, and lessons in doubt.

The cards are in the agents' journals, so buttons carry bare ids, which only the owner can use.
"""

import asyncio
import re
import zlib
from datetime import timedelta
from typing import NamedTuple

from journal_bot.agents import lessons
from journal_bot.background import surviving
from journal_bot.cards import changes
from journal_bot.chat.review.model_wait import SEARCH_WAIT_SECONDS
from journal_bot.chat.routes import button, job
from journal_bot.chat.turn import Chat, Line, StaleButton
from journal_bot.chat.work import Finish, Work
from journal_bot.journal import schedule
from journal_bot.journal.sitting import Sitting
from journal_bot.store import OWNER, Store
from journal_bot.store.agents import AgentJournal, Failure, agent_journals
from journal_bot.store.messages import Incoming
from journal_bot.store.models import Card, Entry, Note
from journal_bot.texts import agents as texts
from journal_bot.texts.cards import FIELD
from journal_bot.words import clip

_WIDTH = 500
_LABELS = {word.lower(): name for name, t in texts.FIELDS.items() for word in (t.en, t.zh)}
_LABELLED = re.compile(rf"^ *({'|'.join(_LABELS)}) *[:：]\s*", re.IGNORECASE | re.MULTILINE)
# The form that the question shows.
_WHEN_DO = re.compile(
    r"(?:when (.+?), +|当?([^，]+?)(?:的时候|时)，)(.+)", re.IGNORECASE | re.DOTALL
)


class Case(NamedTuple):
    journal: AgentJournal
    entry: Entry
    card: Card  # not stored until it has words
    failure: Failure | None  # None for what the agent recorded itself

    @property
    def wording(self) -> dict[str, str]:
        fields = {name: getattr(self.card, name) for name in lessons.PARTS.values()}
        fields["answer"] = self.failure and self.failure.better_answer
        return {name: text for name, text in fields.items() if text}

    @property
    def stamp(self) -> int:
        """Save approves the words above it, not what they have since become."""
        return zlib.crc32(repr(self.wording).encode())


def begin(chat: Chat) -> bool:
    """Bring up the next thing, if this is the owner and anything waits."""
    journals = agent_journals(chat.store) if chat.journal.user.id == OWNER else []
    for journal in journals:
        if card := next((c for c in lessons.approved(journal) if lessons.doubt(journal, c)), None):
            _bring_up(chat, card.id)
            return True
    waiting = [pair for journal in journals for pair in journal.to_review()]
    if waiting:
        _bring_up(chat, max(waiting, key=lambda pair: pair[1])[0].id)
    return bool(waiting)


def tick(chat: Chat) -> None:
    """Tell of a spike, and hold the weekly review for an owner with no entries of their own."""
    owner, is_new_week = chat.journal, False
    if owner.user.id != OWNER or schedule.is_paused(owner):
        return
    for journal in agent_journals(chat.store):
        if (slot := owner.user.slot_seen) and slot > (journal.user.slot_seen or slot):
            journal.update_user(slot_seen=slot)
            is_new_week = True
        if schedule.is_civil_hour(owner) and (spikes := journal.batches.where(spike=True)):
            chat.say(texts.SPIKE(name=journal.name))
            for batch in spikes:
                journal.batches.update(batch, spike=False)
    if is_new_week and not Sitting(owner).is_under_way:
        begin(chat)


def took(chat: Chat, message: Incoming) -> bool:
    """Whether the message was about the case at hand."""
    sitting, says = Sitting(chat.journal), message.reading.says
    id, field = sitting.agents_case
    is_plain = not (message.edited or message.file_kind or chat.link_to(message.reply_to))
    case = _find(chat.store, id)
    if not (case and is_plain and (message.reply_to or sitting.expects_answer_at(message.at))):
        return False
    case.journal.notes.add(Note(entry_id=case.entry.id, at=message.at, text=message.text))
    before, *pieces = _LABELLED.split(message.text)
    if not before.strip():
        labels = (_LABELS[label.lower()] for label in pieces[::2])
        _change(chat, case, dict(zip(labels, pieces[1::2], strict=True)))
    elif field:
        _change(chat, case, {field: message.text})
    elif says == "stop":
        chat.say(texts.SKIPPED)
        sitting.stop()
    elif case.card.action:
        chat.say(texts.NOTED)
        _bring_up(chat, case.entry.id)
    elif says == "skip" or message.reading.says_nothing:
        skip(chat, case.entry.id)
    elif told := _WHEN_DO.fullmatch(message.text.strip()):
        _change(chat, case, {"scene": told[1] or told[2], "action": told[3]})
    else:
        _change(chat, case, {"action": message.text})
    return True


def _change(chat: Chat, case: Case, typed: dict[str, str]) -> None:
    journal, answer = case.journal, typed.pop("answer", "").strip()
    if case.failure and answer:
        journal.failures.update(case.failure, better_answer=None if answer == "-" else answer)
    changes.edit(journal, _stored(case), typed)
    _bring_up(chat, case.entry.id)


def _bring_up(chat: Chat, id: int) -> None:
    (sitting := Sitting(chat.journal)).turn_to_agent(id)
    look_for_repeat.later(chat, id, sitting.turn)


@job("agent's case", lane="upkeep now")
async def look_for_repeat(work: Work, id: int, turn: int) -> Finish:
    twins: list[Card] = []
    if (case := _find(work.store, id)) and case.card.state == "draft":
        with surviving("Comparing a lesson with older ones"):
            text = "\n".join(lessons.parts(case.card).values()) or case.entry.text
            search = lessons.close_to(work.recall, case.journal, text, exclude=id)
            twins = await asyncio.wait_for(search, SEARCH_WAIT_SECONDS)

    def finish(chat: Chat) -> None:
        if Sitting(chat.journal).turn != turn:
            return
        if now := _find(chat.store, id):
            _show(chat.with_bot("reviewer"), now, next(iter(twins), None))
        else:
            _go_on(chat, id)

    return finish


def _show(chat: Chat, case: Case, twin: Card | None) -> None:
    journal, id, is_draft = case.journal, case.entry.id, case.card.state == "draft"
    if chat.journal.user.chinese_share is None and not chat.journal.spoken:
        chat.journal.answer_in_language_of(case.entry.text)
    doubt = None if is_draft else lessons.doubt(journal, case.card)
    lines = _story(case) if is_draft else []
    if doubt:
        lines.append(texts.DOUBTS[doubt](name=journal.name, id=id))
    lines += (FIELD(label=texts.FIELDS[name], value=text) for name, text in case.wording.items())
    if twin:
        lines.append(texts.REPEATS(id=twin.id, text=" → ".join(lessons.parts(twin).values())))
    approve = save.button(chat, texts.SAVE if is_draft else texts.KEEP, id, case.stamp)
    chat.say(
        *lines,
        None if case.card.action else texts.WHAT_NEXT_TIME,
        buttons=[
            [approve, edit.button(chat, texts.EDIT, id)] if case.card.action else [],
            [
                merge.button(chat, texts.SAME_LESSON, id, twin.id) if twin else None,
                drop.button(chat, texts.NO_LESSON if is_draft else texts.RETIRE, id),
                skip.button(chat, texts.SKIP, id) if is_draft else None,
            ],
        ],
        headings=[chat.words(line) for line in lines[:1]],
    )


def _story(case: Case) -> list[Line]:
    journal, entry, card, failure = case
    if not failure:
        told = [entry.text, *(note.text for note in journal.notes.on(entry) if note.by_agent)]
        return [texts.RECORDED(name=journal.name), *(clip(text, _WIDTH) for text in told[:4]), ""]
    cause = texts.CAUSES.get(card.gap or "")
    return [
        texts.ONE_LESSON(name=journal.name, n=journal.conversations.count(entry_id=entry.id)),
        texts.USER(text=clip(entry.text, _WIDTH)),
        texts.AGENT(text=clip(failure.answer, _WIDTH)),
        texts.USER(text=clip(failure.reaction, _WIDTH)) if failure.reaction else texts.DISLIKED,
        texts.CAUSE(cause=cause, quote=clip(failure.quote or "", 200)) if cause else None,
        "",
    ]


@button("agent save")
def save(chat: Chat, id: int, stamp: int) -> None:
    case = _case(chat, id)
    if stamp != case.stamp or not case.card.action:
        raise StaleButton
    if case.card.state == "draft":
        changes.save(case.journal, case.entry, case.card)
    lessons.note(case.journal, case.card, "kept")
    _go_on(chat, id, texts.SAVED(id=id, name=case.journal.name))


@button("agent edit")
def edit(chat: Chat, id: int, field: str | None = None) -> None:
    names = [name for name in texts.FIELDS if name != "answer" or _case(chat, id).failure]
    if field in names:
        Sitting(chat.journal).turn_to_agent(id, field)
        chat.say(texts.SEND_IT(label=texts.FIELDS[field]))
    else:
        chat.say(
            texts.WHICH_PART, buttons=[[edit.button(chat, texts.FIELDS[n], id, n) for n in names]]
        )


@button("agent merge")
def merge(chat: Chat, id: int, into: int) -> None:
    case = _case(chat, id)
    twin = case.journal.cards.first(id=into, state="saved")
    if not twin or case.card.state != "draft":
        raise StaleButton
    changes.merge(case.journal, _stored(case), twin)
    case.journal.entries.update(case.entry, status="done")
    _go_on(chat, id, texts.MERGED(id=into))


@button("agent drop")
def drop(chat: Chat, id: int) -> None:
    journal, entry, card, _ = _case(chat, id)
    if card.state == "saved":
        journal.revise_card(card, state="archived")
    changes.drop(journal, entry)
    _go_on(chat, id, texts.DROPPED if card.state == "draft" else texts.RETIRED(id=id))


@button("agent skip")
def skip(chat: Chat, id: int) -> None:
    journal, entry, *_ = _case(chat, id)
    journal.entries.update(entry, revisit_on=journal.today + timedelta(days=1))
    _go_on(chat, id, texts.SKIPPED)


def _go_on(chat: Chat, id: int, said: Line = None) -> None:
    """A tap on an older message leaves the review where it is."""
    if said:
        chat.say(said)
    if Sitting(chat.journal).agents_case[0] == id and not begin(chat):
        chat.say(texts.DONE)
        Sitting(chat.journal).close()


def _find(store: Store, id: int | None) -> Case | None:
    """Unless it is settled with no lesson of its own."""
    for journal in agent_journals(store) if id else []:
        if entry := journal.entries.get(id):
            card = journal.cards.get(id) or Card(id=entry.id)
            if entry.status == "open" or card.state == "saved":
                return Case(journal, entry, card, journal.failures.get(id))
    return None


def _case(chat: Chat, id: int) -> Case:
    if chat.journal.user.id == OWNER and (case := _find(chat.store, id)):
        return case
    raise StaleButton


def _stored(case: Case) -> Card:
    return case.journal.cards.get(case.card.id) or case.journal.cards.add(case.card)
