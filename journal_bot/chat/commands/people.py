"""The owner lets others in, each to a journal of their own, and shows them out."""

from datetime import timedelta

from journal_bot.chat.routes import button, command
from journal_bot.chat.turn import Chat, StaleButton
from journal_bot.journal import access
from journal_bot.store import OWNER
from journal_bot.store.models import User
from journal_bot.texts import general as texts
from journal_bot.words import clip


@command("invite")
def invite(chat: Chat, _: str) -> None:
    if chat.journal.user.id != OWNER:
        chat.say(texts.OWNER_ONLY)
    elif not access.start_link(chat.store, "recorder"):
        chat.say(texts.NEEDS_TELEGRAM)
    else:
        link = access.start_link(chat.store, "recorder", access.invite(chat.store))
        hours = access.INVITATION_LIFETIME // timedelta(hours=1)
        chat.say(texts.INVITATION(hours=hours, link=link))


@command("people")
def people(chat: Chat, name: str) -> None:
    if chat.journal.user.id != OWNER:
        chat.say(texts.OWNER_ONLY)
        return
    others = [
        user
        for user in access.allowed_users(chat.store)
        if user.id != OWNER and name.lower() in _name(user).lower()
    ]
    chat.say(
        texts.PEOPLE if others else texts.NOBODY_ELSE,
        *map(_name, others),
        buttons=[
            [remove.button(chat, texts.REMOVE(name=_name(user)), user.id)]
            for user in others[: chat.channel.most_buttons]
        ],
    )


@button("remove")
def remove(chat: Chat, user_id: int) -> None:
    user = chat.store.users.get(user_id)
    if chat.journal.user.id != OWNER or not user or user.id == OWNER:
        raise StaleButton
    chat.store.users.update(user, invited=False)
    still_listed = access.is_allowed(chat.store.settings, user)
    chat.say((texts.LISTED_IN_SETTINGS if still_listed else texts.REMOVED)(name=_name(user)))


def _name(user: User) -> str:
    return f"{clip(user.name, 30)} ({user.telegram_id})"
