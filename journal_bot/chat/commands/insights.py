"""/stats, /patterns and /report."""

from journal_bot.chat.commands.browse import number_buttons
from journal_bot.chat.routes import Finish, Routes, Work
from journal_bot.chat.turn import Chat
from journal_bot.chat.uploads import fitted, hand_over
from journal_bot.insights import render, sentences
from journal_bot.insights.stats import stats, tag_named
from journal_bot.store import outgoing
from journal_bot.texts import insights as texts

routes = Routes()
_LANE = "insights"


@routes.command("stats")
def show_stats(chat: Chat, argument: str) -> None:
    numbers = stats(chat.journal, tag_named(argument))
    summary = sentences.of_stats(chat.journal, numbers)
    chat.say(summary.text, headings=summary.headings, about=summary.about)
    if numbers.calibration.is_telling and chat.channel != "terminal":
        chat.later("chart", _LANE, summary.about, tag=numbers.tag)


@routes.job("chart")
async def draw_chart(work: Work) -> Finish:
    tag = work.job.payload["tag"]
    path = outgoing(work.store.settings) / f"calibration-{work.job.id}.png"
    async with work.typing():
        await render.make("chart", work.journal, path, tag)

    def finish(chat: Chat) -> None:
        if not path.exists():  # anyone's forgetting clears the folder
            chat.later("chart", _LANE, work.job.about, tag=tag)
            return
        chat.say(
            tag and f"#{tag}",
            texts.CHART_KEY,
            file=path.relative_to(work.data_dir).as_posix(),
            file_kind="photo",
            temporary_file=True,
            about=work.job.about,
        )

    return finish


@routes.command("patterns")
def show_patterns(chat: Chat, _: str) -> None:
    summary = sentences.of_habits(chat.journal)
    buttons = number_buttons(chat, "show", summary.lesson_ids)
    chat.say(summary.text, headings=summary.headings, about=summary.about, buttons=buttons)


@routes.command("report")
def ask_for_report(chat: Chat, _: str) -> None:
    chat.later("report", _LANE)


@routes.job("report")
async def write_report(work: Work) -> Finish:
    page = outgoing(work.store.settings) / f"journal-{work.journal.today}-{work.job.id}.html"
    async with work.typing():
        await render.make("report", work.journal, page)
        path = await fitted(work, page)

    def finish(chat: Chat) -> None:
        if not path:
            chat.say(texts.REPORT_TOO_BIG)
        elif path.exists():
            hand_over(chat, path, texts.REPORT_READY)
        else:
            chat.later("report", _LANE)  # again, without what was forgotten meanwhile

    return finish
