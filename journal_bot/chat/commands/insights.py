"""/stats, /patterns and /report."""

from journal_bot.chat.commands import browse
from journal_bot.chat.routes import command, job
from journal_bot.chat.turn import Chat
from journal_bot.chat.uploads import fitted, hand_over
from journal_bot.chat.work import Finish, Work
from journal_bot.insights import chart, render, sentences
from journal_bot.insights.stats import calibration_of, stats, tag_named
from journal_bot.store import Store, outgoing
from journal_bot.store.messages import Button
from journal_bot.store.models import Query
from journal_bot.texts import insights as texts

_LANE = "insights"


@command("stats")
def show_stats(chat: Chat, argument: str, offer: Button | None = None) -> None:
    numbers = stats(chat.journal, tag_named(argument))
    summary = sentences.of_stats(chat.journal, numbers)
    chat.say(summary.text, headings=summary.headings, buttons=[[offer]])
    if numbers.calibration.is_telling and chat.channel.pictures:
        asked = Query(text=numbers.tag or "", at=chat.journal.now)
        draw_chart.later(chat, chat.journal.queries.add(asked).id)


@job("chart", _LANE)
async def draw_chart(work: Work, query: int) -> Finish | None:
    if not (asked := work.journal.queries.get(query)):
        return None
    tag = asked.text or None
    path = outgoing(work.store.settings) / f"calibration-{work.job.id}.png"
    user_id, language = work.journal.user.id, work.journal.language

    def draw(store: Store) -> bool:
        # Opened before the journal is read: whatever is forgotten from here on takes it along.
        with path.open("wb") as file:
            calibration = calibration_of(store.journal(user_id), tag)
            if calibration.is_telling:
                file.write(chart.as_png(calibration, language))
        return calibration.is_telling

    if not await work.aside(draw):
        path.unlink(missing_ok=True)
        return None

    def finish(chat: Chat) -> None:
        if not path.exists():  # anyone's forgetting clears the folder
            draw_chart.later(chat, query)
            return
        chat.say(
            tag and f"#{tag}",
            texts.CHART_CAPTION(key=texts.CHART_KEY),
            file=path.relative_to(work.data_dir).as_posix(),
            file_kind="photo",
            temporary_file=True,
        )

    return finish


@command("patterns")
def show_patterns(chat: Chat, _: str, offer: Button | None = None) -> None:
    summary = sentences.of_habits(chat.journal)
    lessons = [chat.entry(id) for id in summary.lesson_ids]
    buttons = browse.number_buttons(chat, browse.show_card_or_entry, lessons)
    chat.say(summary.text, headings=summary.headings, buttons=[*buttons, [offer]])


@command("report")
def ask_for_report(chat: Chat, _: str) -> None:
    write_report.later(chat)


@job("report", _LANE)
async def write_report(work: Work) -> Finish:
    page = outgoing(work.store.settings) / f"journal-{work.journal.today}-{work.job.id}.html"
    async with work.typing():
        await render.make(work.journal, page)
        path = await fitted(work, page)

    def finish(chat: Chat) -> None:
        if not path:
            chat.say(texts.REPORT_TOO_BIG)
        elif path.exists():
            hand_over(chat, path, texts.REPORT_READY)
        else:
            write_report.later(chat)  # again, without what was forgotten meanwhile

    return finish
