"""Whatever can be tapped can be typed: a button's label, or words that mean the same."""

from datetime import timedelta

from journal_bot.chat.turn import Chat
from journal_bot.journal.sitting import Sitting
from journal_bot.store.messages import Incoming, Offer, Prompt

# In the recorder, words that come later than this are a new entry.
_RECORDER_WAITS_FOR = timedelta(minutes=30)


def pending(chat: Chat, message: Incoming) -> Prompt | None:
    """What the bot has offered or asked since the user last spoke."""
    prompt = chat.journal.prompts.first(bot=chat.bot)
    if prompt and chat.bot == "recorder" and abs(message.at - prompt.at) > _RECORDER_WAITS_FOR:
        return None
    return prompt


def named(prompt: Prompt, message: Incoming) -> Offer | None:
    words = message.text.strip(" .!。！\n").casefold()
    return next((each for each in reversed(prompt.choices) if words in each.labels), None)


def meant(chat: Chat, prompt: Prompt, message: Incoming) -> Offer | None:
    says, sitting = message.reading.says, Sitting(chat.journal)
    asking = chat.bot == "reviewer" and sitting.is_open and sitting.expects_answer_at(message.at)
    if asking and says != "values":
        return None  # "nope" answers the question, not a button further up
    if says == "not-yet" and message.reading.came_true:
        return None  # "nope, two more weeks" says that the day has passed without it
    replied = chat.link_to(message.reply_to)
    for choice in reversed(prompt.choices):
        if says not in choice.says or (replied and replied.entry_id != choice.entry_id):
            continue
        if choice.takes_day and (day := message.reading.due_on):
            return choice.model_copy(update={"data": f"{choice.data.rpartition(':')[0]}:{day}"})
        if says != "values":
            return choice
    return None


def asked_about(prompt: Prompt | None) -> int | None:
    """The entry of which the bot has asked whether it came true."""
    choices = reversed(prompt.choices if prompt else [])
    return next((choice.entry_id for choice in choices if "yes" in choice.says), None)
