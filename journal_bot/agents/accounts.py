"""Adding, finding and removing agents, and taking back what they learned."""

import hashlib
import re
import secrets

from journal_bot.errors import JournalError
from journal_bot.forget import rows
from journal_bot.store import Store
from journal_bot.store.agents import Agent, AgentJournal, Batch, agent_table
from journal_bot.store.models import Entry, User


def add(store: Store, name: str) -> str:
    """Returns its key, of which only the digest is stored."""
    if not re.fullmatch(r"\w[\w.-]{0,39}", name):
        raise JournalError("An agent's name is up to 40 letters, digits, dots and dashes.")
    if agent_table(store).first(name=name):
        raise JournalError(f"There is already an agent named {name}.")
    user = store.users.add(User(name=name, slot_seen=store.clock()))
    agent_table(store).add(Agent(user_id=user.id, name=name, key_digest=""))
    return new_key(named(store, name))


def new_key(journal: AgentJournal) -> str:
    key = f"jb-{secrets.token_hex(24)}"
    agent_table(journal.store).update(journal.agent, key_digest=_digest(key))
    return key


def named(store: Store, name: str) -> AgentJournal:
    if agent := agent_table(store).first(name=name.encode(errors="replace").decode()):
        return AgentJournal(store, agent)
    raise JournalError(f"There is no agent named {name!r}. `journal-bot agent list` shows them.")


def with_key(store: Store, key: str) -> AgentJournal | None:
    agent = agent_table(store).first(key_digest=_digest(key))
    return AgentJournal(store, agent) if agent else None


def remove(journal: AgentJournal) -> None:
    """Its empty user stays, since forgetting goes by it to clear the backups."""
    for table in (journal.conversations, journal.batches):
        table.delete()
    rows.erase(journal, keep_unread_messages=False)
    agent_table(journal.store).delete(id=journal.agent.id)


def take_back(journal: AgentJournal, batch: Batch) -> int:
    """As if that run had never been. Returns how many groups went, with their lessons."""
    journal.conversations.take_back(batch)
    taken = list(journal.entries.of_entries(journal.failures.ids(batch_id=batch.id)))
    for entry in taken:
        forget(journal, entry)
    journal.batches.delete(id=batch.id)
    return len(taken)


def forget(journal: AgentJournal, entry: Entry) -> None:
    """Its repeats go back to the review, or one of them would take its place unapproved."""
    for repeat in list(journal.entries.of_entries(journal.cards.ids(merged_into=entry.id))):
        journal.entries.update(repeat, status="open")
    for card in journal.cards.where(merged_into=entry.id):
        journal.cards.update(card, state="draft", merged_into=None)
    rows.forget(journal, entry)


def _digest(key: str) -> str:
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()
