"""The review, and the prompts about what has fallen due."""

from journal_bot.store.models import Outcome
from journal_bot.texts import Text

YOUR_WEEK = Text(
    "Your week: {n} decisions, about {minutes} minutes.",
    "本周复盘：{n} 个决定，大约 {minutes} 分钟。",
    one="Your week: 1 decision, about a minute.",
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

NOTES_LEFT_OUT = Text(
    "{n} notes are left out.", "另有 {n} 条便条不用复盘。", one="1 note is left out."
)
SEE_NOTES = Text("See notes", "看看便条")
TAP_A_DECISION = Text("Tap any that is a decision.", "哪条其实是决定，就点它。")
PARKED_UNANSWERED = Text(
    "Parked after three weeks with no answer: {titles}. /entries can bring one back.",
    "这些三周没回答，先搁置了：{titles}。/entries 可以放回来。",
)

TODAY = Text("Today", "今天")
ON = Text("On {day}", "{day}")
YOU_WROTE = Text("{when} you wrote: “{text}”", "{when}你写道：“{text}”")
AGENT_WROTE = Text("{when} your AI tool wrote: “{text}”", "{when}你的 AI 工具写道：“{text}”")
YOU_DECIDED = Text(
    "{when} you decided “{decision}”, with the forecast “{expected}”.",
    "{when}你定下“{decision}”，当时的预期是“{expected}”。",
)
YOU_WERE_SURE = Text(
    "{when} you decided “{decision}”, with the forecast “{expected}” ({percent}).",
    "{when}你定下“{decision}”，当时的预期是“{expected}”（{percent}）。",
)
YOU_ADDED = Text("You added: “{text}”", "你补充过：“{text}”")
AGENT_ADDED = Text("Your AI tool added: “{text}”", "你的 AI 工具补充过：“{text}”")
WAS_REMINDED = Text("I reminded you then: {text}", "当时我提醒过你：{text}")
THAT_WAS_THE_RESULT = Text("That was the result", "这就是结果")
SPLIT = Text("Split into {n}", "拆成 {n} 条")

TOO_EARLY = Text("Too early", "还没结果")
SKIP = Text("Skip", "跳过")
NOT_A_DECISION = Text("Not a decision", "不是决定")
BACK_ON = Text("I'll bring it back on {day}.", "{day}再来问你。")
NOT_DUE = Text("“{title}”: I'll bring it back on {day}.", "“{title}”：{day}再来问你。")
SKIPPED = Text("Skipped until next time.", "先跳过，下次再说。")
PARKED = Text("Parked. It stays searchable, and I won't ask again.", "已搁置。仍可搜索，不会再问。")

ANSWER_OR_ENTRY = Text(
    "Kept. Is that about “{title}”, or a new entry?", "记下了。这是在说“{title}”，还是一条新记录？"
)
AN_ANSWER = Text("An answer to that", "是回答")

DONE = Text("Done: {n} cards saved.", "复盘完成：保存了 {n} 张卡片。", one="Done: 1 card saved.")
DONE_WITHOUT_CARDS = Text("Done, with no new cards.", "复盘完成，这次没有新卡片。")
TAKE_ALONG = Text("To take along: {text}", "带走一句：{text}")
IN_JOURNAL = Text("Cards in your journal: {n}.", "日记里共有 {n} 张卡片。")
NEXT_DUE = Text("Next: “{title}” on {day}.", "接下来：{day}回顾“{title}”。")
NEXT_REVIEW = Text("Next review: {day}.", "下次复盘：{day}。")
MORE_WAITING = Text("{n} more, only if you feel like it.", "还有 {n} 条，想继续再继续。")
CONTINUE = Text("Continue", "继续")

FELL_DUE = Text("{n} results are due. Did they come true?", "有 {n} 条到期了。预期应验了吗？")
DID_IT_COME_TRUE = Text("Did it come true?", "预期应验了吗？")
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
NOTHING_OPEN = Text("Nothing is waiting.", "没有等待中的记录。")
