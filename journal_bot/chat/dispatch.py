"""Where each message, each finished job and each tick of the clock enters the conversations."""

from journal_bot.chat import delivery, files, recorder, routes
from journal_bot.chat.commands import amend, export, insights, people, preferences
from journal_bot.chat.review import due, flow, opening
from journal_bot.chat.turn import Chat, StaleButton
from journal_bot.chat.work import Finish
from journal_bot.journal import schedule
from journal_bot.journal.sitting import Sitting
from journal_bot.store import OWNER
from journal_bot.store.messages import Incoming
from journal_bot.store.models import MAX_ENTRY_LENGTH, Bot
from journal_bot.texts import general as texts

# Nothing else imports these; loading them registers their handlers.
__all__ = ["delivery", "export", "insights", "people"]

MENUS: dict[Bot, list[str]] = {
    "recorder": [name for name in texts.COMMANDS if name not in ("review", "stop", "pause")],
    "reviewer": ["review", "stop", "open", "stats", "patterns", "pause", "settings", "help"],
}


def handle(chat: Chat, message: Incoming) -> None:
    user, chat.thread = chat.journal.user, message.thread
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
    flow.go_on(chat)


def finish(chat: Chat, job_result: Finish) -> None:
    job_result(chat)
    flow.go_on(chat)


def tick(chat: Chat) -> None:
    """Start the weekly review, or ask about results, if either is due for this user."""
    journal = chat.journal
    # Someone who had to open the chat themselves is awake, and starts their own reviews.
    came_by = not chat.channel.reaches_out
    if Sitting(journal).is_under_way:
        return
    if not came_by and schedule.claim_weekly_review(journal):
        opening.begin(chat)
        flow.go_on(chat)
    elif (came_by or schedule.is_civil_hour(journal)) and (
        asked := schedule.claim_due_prompt(journal)
    ):
        due.prompt(chat, asked)


def _tap(chat: Chat, data: str, message_id: int | None) -> None:
    name, *parts = data.rstrip(":").split(":")
    chat.tapped = message_id
    try:
        with chat.store.transaction():
            if name not in routes.actions:
                raise StaleButton
            routes.actions[name].tap(chat, parts)
    except StaleButton:
        chat.say(texts.STALE_BUTTON)
    chat.tapped = None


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
        (recorder.take if chat.bot == "recorder" else flow.take)(chat, message)
        files.fetch_later(chat, message)


@routes.command("start")
def start(chat: Chat, _: str) -> None:
    (recorder.greet if chat.bot == "recorder" else opening.greet)(chat)


@routes.command("help")
def show_help(chat: Chat, _: str) -> None:
    to_recorder, commands = chat.bot == "recorder", texts.COMMANDS
    if chat.channel.two_chats:
        commands = {name: commands[name] for name in MENUS[chat.bot]}
        if to_recorder and chat.journal.user.id == OWNER:
            commands |= texts.OWNERS_COMMANDS
    chat.say(
        texts.RECORDER_HELP if to_recorder else texts.REVIEWER_HELP,
        texts.EDIT_OR_REPLY if to_recorder and chat.channel.replies else None,
        "",
        *(chat.words(f"/{name}", does, between=" – ") for name, does in commands.items()),
    )
