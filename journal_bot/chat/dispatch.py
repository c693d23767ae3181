"""Where each message, and each tick of the clock, enters the conversations."""

from journal_bot.chat import commands as common
from journal_bot.chat import recorder
from journal_bot.chat import review as reviewer
from journal_bot.chat.commands import amend, preferences
from journal_bot.chat.messages import Incoming
from journal_bot.chat.review import due, flow, typed
from journal_bot.chat.routes import Routes
from journal_bot.chat.turn import Chat, StaleButton, Tap
from journal_bot.journal import schedule
from journal_bot.store import OWNER
from journal_bot.store.models import MAX_ENTRY_LENGTH, Bot
from journal_bot.texts import general as texts

routes = Routes() | common.routes | recorder.routes | reviewer.routes

MENUS: dict[Bot, list[str]] = {
    "recorder": [name for name in texts.COMMANDS if name not in ("review", "stop", "pause")],
    "reviewer": ["review", "stop", "open", "stats", "patterns", "pause", "settings", "help"],
}


def handle(chat: Chat, message: Incoming) -> None:
    user = chat.journal.user
    if user.chinese_share is None and message.app_language:
        chat.journal.update_user(chinese_share=float(message.app_language == "zh"))
    if chat.bot == "reviewer" and user.prompts_ignored:
        chat.journal.update_user(prompts_ignored=0)

    if message.button is not None:
        _tap(chat, message.button, message.message_id)
    elif len(message.text) > MAX_ENTRY_LENGTH:
        chat.say(texts.TOO_LONG(n=f"{len(message.text):,}", limit=f"{MAX_ENTRY_LENGTH:,}"))
    elif message.edited and (link := chat.link_to(message.message_id)):
        amend.take_edit(chat, message, link)
    elif command := message.command:
        _command(chat, *command)
    else:
        _words_or_file(chat, message)


def _tap(chat: Chat, data: str, message_id: int | None) -> None:
    try:
        with chat.store.transaction():
            tap = Tap.parse(data, message_id)
            if tap.action not in routes.buttons:
                raise StaleButton
            routes.buttons[tap.action](chat, tap)
    except StaleButton:
        chat.say(texts.STALE_BUTTON)


def _command(chat: Chat, name: str, argument: str) -> None:
    if name in routes.commands:
        routes.commands[name](chat, argument.strip())
    else:
        chat.say(texts.UNKNOWN_COMMAND(name=name[:40]))


def _words_or_file(chat: Chat, message: Incoming) -> None:
    has_content = message.text.strip() or message.file_kind
    if message.edited and not has_content:
        return  # a live location is edited every few seconds
    if message.cannot_keep or not has_content:
        chat.say(texts.CANNOT_KEEP[message.cannot_keep or "kind"])
    if has_content and not preferences.took_city(chat, message.text):
        (recorder.take if chat.bot == "recorder" else typed.take)(chat, message)


def tick(chat: Chat) -> None:
    """Start the weekly review, or ask about results, if either is due for this user."""
    journal = chat.journal
    # Someone who has just opened the terminal chat is awake, and starts reviews themselves.
    came_by = chat.channel == "terminal"
    if flow.is_under_way(journal):
        return
    if not came_by and schedule.claim_weekly_review(journal):
        flow.begin(chat)
    elif (came_by or schedule.is_civil_hour(journal)) and (
        asked := schedule.claim_due_prompt(journal)
    ):
        due.prompt(chat, asked)


@routes.command("start")
def start(chat: Chat, _: str) -> None:
    if chat.bot == "recorder":
        recorder.greet(chat)
        return
    journal = chat.journal
    chat.say(texts.REVIEWER_WELCOME(when=preferences.weekly(journal), zone=journal.zone))
    review = flow.state(journal)
    if review.step != "idle":
        # It may have begun while this chat could not be reached.
        if review.position == 0:
            flow.begin(chat)
        else:
            flow.take_up(chat, review)


@routes.command("help")
def show_help(chat: Chat, _: str) -> None:
    to_recorder, commands = chat.bot == "recorder", texts.COMMANDS
    if on_telegram := chat.channel == "telegram":
        commands = {name: commands[name] for name in MENUS[chat.bot]}
        if to_recorder and chat.journal.user.id == OWNER:
            commands |= texts.OWNERS_COMMANDS
    chat.say(
        texts.RECORDER_HELP if to_recorder else texts.REVIEWER_HELP,
        texts.EDIT_OR_REPLY if to_recorder and on_telegram else None,
        "",
        *(chat.words(f"/{name}", does, between=" – ") for name, does in commands.items()),
    )
