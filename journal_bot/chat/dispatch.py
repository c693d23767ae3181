"""Where each message, each finished job and each tick of the clock enters the conversations."""

from journal_bot.chat import attachments, choices, delivery, files, recorder, routes
from journal_bot.chat.commands import amend, export, people, preferences
from journal_bot.chat.review import agents, due, flow, opening
from journal_bot.chat.turn import Chat, StaleButton
from journal_bot.chat.work import Finish
from journal_bot.journal import entries, schedule
from journal_bot.journal.sitting import Sitting
from journal_bot.store import OWNER
from journal_bot.store.messages import Incoming, Prompt
from journal_bot.store.models import MAX_ENTRY_LENGTH, Bot, Entry
from journal_bot.texts import general as texts

# Nothing else imports these; loading them registers their handlers.
__all__ = ["delivery", "export", "people"]

MENUS: dict[Bot, list[str]] = {
    "recorder": [name for name in texts.COMMANDS if name not in ("review", "stop", "pause")],
    "reviewer": ["review", "stop", "open", "stats", "patterns", "pause", "settings", "help"],
}


def words_to_read(message: Incoming) -> str:
    """What the conversations need a reading of."""
    if command := message.command:
        return amend.note_target(command[1].strip())[1] if command[0] == "note" else ""
    return message.text if len(message.text) <= MAX_ENTRY_LENGTH else ""


def handle(chat: Chat, message: Incoming) -> None:
    user, chat.thread = chat.journal.user, message.thread
    if user.chinese_share is None and message.app_language:
        chat.journal.update_user(chinese_share=float(message.app_language == "zh"))
    if chat.bot == "reviewer" and user.prompts_ignored:
        chat.journal.update_user(prompts_ignored=0)

    chat.reading = message.reading
    chat.journal.answer_in_language_of(message.command[1] if message.command else message.text)

    if message.button is not None:
        chat.journal.prompts.delete(bot=chat.bot)
        _tap(chat, message.button, message.message_id)
    elif len(message.text) > MAX_ENTRY_LENGTH:
        chat.say(texts.TOO_LONG(n=f"{len(message.text):,}", limit=f"{MAX_ENTRY_LENGTH:,}"))
    elif message.edited and (link := chat.link_to(message.message_id)):
        amend.take_edit(chat, message, link)
        files.keep_new(chat, message, link.entry_id)
    elif command := message.command:
        _command(chat, *command)
    else:
        _words_or_file(chat, message)
    flow.go_on(chat)


def keep_after_fault(chat: Chat, message: Incoming) -> None:
    if message.command or not (message.text or message.file_kind):
        chat.say(texts.FAULT)
        return
    at = message.at.astimezone(chat.journal.zone)
    entry = chat.journal.entries.add(Entry(text=message.text, written_at=at, decided_on=at.date()))
    attachments.keep(chat, message, entry)
    files.fetch_later(chat, message)
    chat.say(texts.KEPT_AFTER_FAULT(id=entry.id))


def finish(chat: Chat, job_result: Finish) -> None:
    job_result(chat)
    flow.go_on(chat)


def tick(chat: Chat) -> None:
    """Start the weekly review, or ask about results, if either is due for this user."""
    journal = chat.journal
    # Someone who had to open the chat themselves is awake, and starts their own reviews.
    came_by = not chat.channel.reaches_out
    schedule.recover_from_wrong_clock(journal)
    if Sitting(journal).is_under_way:
        return
    if not came_by and schedule.claim_weekly_review(journal):
        opening.begin_weekly(chat)
        flow.go_on(chat)
    elif (came_by or schedule.is_civil_hour(journal)) and (
        asked := schedule.claim_due_prompt(journal)
    ):
        due.prompt(chat, asked)
    agents.tick(chat)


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
    if not has_content or preferences.took_city(chat, message):
        return
    prompt = choices.pending(chat, message)
    chat.journal.prompts.delete(bot=chat.bot)
    if not (prompt and _took_as_tap(chat, message, prompt)):
        (recorder.take if chat.bot == "recorder" else flow.take)(chat, message, prompt)
        files.fetch_later(chat, message)


def _took_as_tap(chat: Chat, message: Incoming, prompt: Prompt) -> bool:
    if message.file_kind or message.origin or message.edited:
        return False
    named = choices.named(prompt, message)
    if not (choice := named or choices.meant(chat, prompt, message)):
        return False
    _tap(chat, choice.data, None)
    # The words are kept too, as a meaning may be misread.
    subject = chat.journal.entries.get(choice.entry_id)
    if chat.bot == "recorder" and not message.reply_to:
        entries.make_note(chat.journal, recorder.keep(chat, message))
    elif subject and not named:
        amend.add_to(chat, message, subject, "remark")
    return True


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
