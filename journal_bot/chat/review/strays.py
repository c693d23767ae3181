"""Words that answer no open question. They are kept as the recorder would keep them."""

from journal_bot.chat import choices, recorder, views
from journal_bot.chat.commands import amend
from journal_bot.chat.review import due, questions
from journal_bot.chat.routes import button
from journal_bot.chat.turn import Chat, StaleButton
from journal_bot.journal import entries, moves
from journal_bot.journal.sitting import Sitting
from journal_bot.reading.reading import Reading
from journal_bot.store.messages import Incoming, Prompt
from journal_bot.store.models import Entry
from journal_bot.texts import recorder as recorder_texts
from journal_bot.texts import review as texts


def keep(chat: Chat, message: Incoming, current: Entry | None, prompt: Prompt | None) -> None:
    journal, reading = chat.journal, message.reading
    fell_due = journal.entries.get(choices.asked_about(prompt))
    if fell_due and (reading.says == "result" or reading.came_true) and not message.origin:
        amend.add_to(
            chat, message, fell_due, "interim" if reading.says == "not-yet" else "addition"
        )
        if reading.came_true:
            due.came_true(chat, fell_due, reading.came_true)
        else:
            due.ask_again(chat, fell_due)
        return
    stray = recorder.keep(chat, message)
    if current and stray.kind != "question":
        # Hours after the question: an answer, or a new entry?
        ways = [
            it_was_an_answer.button(chat, texts.AN_ANSWER, stray, current),
            recorder.acknowledge.button(chat, recorder_texts.A_NEW_ENTRY, stray),
        ]
        chat.say(texts.ANSWER_OR_ENTRY(title=views.title(chat, current)), buttons=[ways])
    elif reading.says_nothing and not message.file_kind:
        entries.make_note(journal, stray)
        chat.say(texts.NO_REVIEW_OPEN)
    else:
        recorder.acknowledge(chat, stray)


@button("an answer")
def it_was_an_answer(chat: Chat, stray: Entry, entry: Entry) -> None:
    journal = chat.journal
    if stray.id == entry.id or not entries.is_untouched(journal, stray):
        raise StaleButton
    note = Sitting(journal).question
    if not note or note.entry_id != entry.id or note.text:
        note = entries.add_note(journal, entry, "", stray.written_at)
    moves.absorb(journal, stray, into=entry, note=note)
    chat.replace(recorder_texts.ADDED_TO(title=views.title(chat, entry)), entry_id=entry.id)
    chat.tapped = None
    words = Incoming(
        bot=chat.bot,
        at=stray.written_at,
        text=stray.text,
        origin=stray.origin,
        reading=stray.current_reading or Reading(),
    )
    questions.answer(chat, words, note)
