"""The review, and the prompts about what has fallen due."""

from journal_bot.store.models import Outcome
from journal_bot.texts import Text

YOUR_WEEK = Text(
    "Your week: {n} decisions, about {minutes} minutes.",
    "本周复盘：{n} 个决定，大约 {minutes} 分钟。",
    one="Your week: 1 decision, about {minutes} minutes.",
)
CHANGE_ZONE = Text("Change time zone", "更改时区")
NOTHING_TO_REVIEW = Text("Nothing to review right now.", "现在没有需要复盘的记录。")
NO_REVIEW_OPEN = Text(
    "No review is open. /review starts one.", "现在没有进行中的复盘。/review 可以开始。"
)
REVIEW_IS_THERE = Text(
    "The reviewer has written to you: {link}", "复盘助手已经给你发消息了：{link}"
)
STOPPED = Text("Stopped. /review picks up from here.", "先到这里。/review 可以接着来。")

YOU_WROTE = Text("On {day} you wrote:", "{day}你写道：")
YOU_WROTE_TODAY = Text("Today you wrote:", "今天你写道：")
AGENT_WROTE = Text("On {day} your AI tool wrote:", "{day}你的 AI 工具写道：")
QUOTE = Text("“{text}”", "“{text}”")
YOU_ADDED = Text("You added: “{text}”", "你补充过：“{text}”")
AGENT_ADDED = Text("Your AI tool added: “{text}”", "你的 AI 工具补充过：“{text}”")
WAS_REMINDED = Text("I reminded you then: {text}", "当时我提醒过你：{text}")
MAYBE_THE_RESULT = Text("Later you wrote: “{text}”", "后来你写过：“{text}”")
THAT_IS_THE_RESULT = Text("That's the result", "这就是结果")
RESULT_OF = Text("It's the result of “{title}”", "这是“{title}”的结果")
SPLIT = Text("Split into {n}", "拆成 {n} 条")

TOO_EARLY = Text("Too early", "还没结果")
SKIP = Text("Skip", "跳过")
NOT_A_DECISION = Text("Not a decision", "不是决定")
BACK_ON = Text("I'll bring it back on {day}.", "{day}再来问你。")
SKIPPED = Text("Skipped until next time.", "先跳过，下次再说。")
PARKED = Text("Parked. It stays searchable, and I won't ask again.", "已搁置。仍可搜索，不会再问。")
KEPT_AS_NOTE = Text("Kept as a note.", "已作为普通笔记保留。")

ANSWER_OR_ENTRY = Text(
    "Kept. Is that about “{title}”, or a new entry?", "记下了。这是在说“{title}”，还是一条新记录？"
)
AN_ANSWER = Text("An answer to that", "是回答")
A_NEW_ENTRY = Text("A new entry", "是新记录")

DONE = Text("Done: {n} cards saved.", "复盘完成：保存了 {n} 张卡片。", one="Done: 1 card saved.")
DONE_WITHOUT_CARDS = Text("Done, with no new cards.", "复盘完成，这次没有新卡片。")
TAKE_ALONG = Text("To take along: {text}", "带走一句：{text}")
IN_JOURNAL = Text("Cards in your journal: {n}.", "日记里共有 {n} 张卡片。")
NEXT_DUE = Text("Next: “{title}” on {day}.", "接下来：{day}回顾“{title}”。")
NEXT_REVIEW = Text("Next review: {day}.", "下次复盘：{day}。")
MORE_WAITING = Text("{n} more, only if you feel like it.", "还有 {n} 条，想继续再继续。")
CONTINUE = Text("Continue", "继续")
TOP_PATTERNS = Text("Your most frequent patterns: {patterns}", "你最常出现的模式：{patterns}")

FELL_DUE = Text("{n} results are due. Did they come true?", "有 {n} 条到期了。预期应验了吗？")
DID_IT_COME_TRUE = Text("Did it come true?", "预期应验了吗？")
YOU_EXPECTED = Text("You expected: “{text}”", "你的预期：“{text}”")
ANSWERS: dict[Outcome, Text] = {
    "yes": Text("Yes", "是"),
    "no": Text("No", "否"),
    "unclear": Text("Unclear", "说不清"),
}
LATER = Text("Later", "以后再说")
REVIEW_NOW = Text("Review now", "现在复盘")
OUTCOME_NOTED = Text("“{title}”: {outcome}.", "“{title}”：{outcome}。")

READY = Text("Ready to review:", "可以复盘：")
AWAITING = Text("Waiting for a result:", "等待结果：")
UNSCORED = Text("Forecasts with no yes or no yet:", "还没标记是否应验的预测：")
AND_MORE = Text("… and {n} more", "……还有 {n} 条")
NOTHING_OPEN = Text("Nothing is waiting.", "没有等待中的记录。")
BACK_WHEN = Text("When shall I bring it back?", "什么时候再问你？")
