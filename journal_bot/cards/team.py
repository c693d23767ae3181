"""Lessons that people on one bot share.

Each is a copy, in a journal that belongs to the team, so search needs nothing new and no entry
is ever read for someone else. SQLite removes the copy along with its `Share` or its card.
"""

from journal_bot.journal import access
from journal_bot.store import Journal, Store
from journal_bot.store.models import Card, CardFields, Entry, Share, User

_TEAM = "team"


def has_others(store: Store, user: User) -> bool:
    return any(other.id != user.id for other in access.allowed_users(store))


def journal_of(store: Store) -> Journal | None:
    """None until something has been shared."""
    return store.journal(int(known)) if (known := store.fact(_TEAM)) else None


def what_goes(card: Card) -> CardFields:
    return CardFields(scene=card.scene, lesson=card.lesson, action=card.action, unless=card.unless)


def name_of(user: User) -> str:
    return user.name or f"#{user.id}"


def share(store: Store, journal: Journal, card: Card) -> None:
    if not (team := journal_of(store)):
        team = store.journal(store.users.add(User(name=_TEAM)).id)
        store.set_fact(_TEAM, str(team.user.id))
    journal.shares.delete(id=card.id)
    fields = what_goes(card)
    text = "\n".join(filter(None, fields.fields().values()))
    entry = Entry(text=text, written_at=team.now, decided_on=team.today, status="done")
    entry.source, entry.origin = "import", name_of(journal.user)
    team.entries.add(entry)
    team.cards.add(Card(id=entry.id, state="saved", saved_at=team.now, **fields.model_dump()))
    journal.shares.add(Share(id=card.id, user_id=journal.user.id, copy_id=entry.id))


def for_reader(store: Store, reader: Journal, copy_id: int) -> tuple[str, Card] | None:
    """Whose it is and what it says, unless it is the reader's own or its owner has left."""
    shared, team = store.shares.first(copy_id=copy_id), journal_of(store)
    owner = shared and store.users.get(shared.user_id)
    if (
        not (team and owner and access.is_allowed(store.settings, owner))
        or owner.id == reader.user.id
    ):
        return None
    entry, card = team.entries.get(copy_id), team.cards.get(copy_id)
    reader.seen.add(copy_id)
    return (entry.origin or "", card) if entry and card else None
