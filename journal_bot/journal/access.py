"""Who may come in: the users that the settings list, and those who came by a link."""

import hashlib
import secrets
from datetime import timedelta

from journal_bot.settings import Settings
from journal_bot.store import OWNER, Store
from journal_bot.store.models import User

PAIRING_LIFETIME = timedelta(minutes=15)
INVITATION_LIFETIME = timedelta(hours=24)


def is_allowed(settings: Settings, user: User) -> bool:
    return user.invited or user.telegram_id in settings.allowed_users


def allowed_users(store: Store) -> list[User]:
    return [user for user in store.users.where() if is_allowed(store.settings, user)]


def bind_owner(store: Store) -> None:
    """The first user ever listed takes over the journal that the command line writes."""
    owner, listed = store.journal(OWNER).user, store.settings.allowed_users
    if owner.telegram_id is None and listed:
        store.users.update(owner, telegram_id=listed[0])


def needs_pairing(store: Store) -> bool:
    return not store.settings.allowed_users and not store.journal(OWNER).user.invited


def invite(store: Store, for_owner: bool = False) -> str:
    """A single-use code for a /start link. Only its digest is stored."""
    code = secrets.token_urlsafe(18)
    expires_at = store.clock() + (PAIRING_LIFETIME if for_owner else INVITATION_LIFETIME)
    store.add_invitation(_digest(code), for_owner, expires_at)
    return code


def admit(store: Store, telegram_id: int, name: str, code: str | None) -> User | None:
    """The user behind a Telegram id, or None for a stranger, of whom nothing is stored."""
    user = store.users.first(telegram_id=telegram_id)
    if user and is_allowed(store.settings, user):
        return user if user.name == name else store.users.update(user, name=name)
    if telegram_id in store.settings.allowed_users:
        return store.users.add(User(telegram_id=telegram_id, name=name))
    return _redeem(store, code, telegram_id, name, user) if code else None


def _redeem(store: Store, code: str, telegram_id: int, name: str, user: User | None) -> User | None:
    if not (role := store.use_invitation(_digest(code))):
        return None
    owner = store.journal(OWNER).user
    if role == "owner" and owner.telegram_id is None:  # no link hands over a journal in use
        user = user or owner
    user = user or store.users.add(User())
    return store.users.update(user, telegram_id=telegram_id, name=name, invited=True)


def start_link(store: Store, bot: str, code: str | None = None) -> str | None:
    """None until the bots have been connected once."""
    username = store.fact(f"{bot}_username")
    return username and f"https://t.me/{username}" + (f"?start={code}" if code else "")


def _digest(code: str) -> str:
    return hashlib.sha256(code.encode(errors="replace")).hexdigest()
