"""The calendar."""

from journal_bot.texts import Text

REVIEW = Text("Decision journal: weekly review", "决策日记：每周复盘")
CHECK = Text("How did it go? {title}", "结果如何？{title}")
NOTHING_COMING = Text(
    "That calendar has no coming events or tasks.", "这个日历里没有将到的日程或待办。"
)
NO_LESSONS = Text(
    "{n} more have no lesson that applies.",
    "另有 {n} 项没有相关的教训。",
    one="1 more has no lesson that applies.",
)
NONE_APPLY = Text("No lesson applies to what is coming.", "将到的事都没有相关的教训。")
