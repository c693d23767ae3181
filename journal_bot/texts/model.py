"""What is said around a chat model's words."""

from journal_bot.texts import Text

AND_HOW_SURE = Text("{question} And how sure are you, in percent?", "{question}你有几成把握？")
NO_FIGURE = Text("{actual} (figure unknown)", "{actual}（具体数字不详）")
OWN_WORDS = Text("Use my words", "用我的原话")
WHY_NOW = Text("Why now: {why}", "为什么提这条：{why}")
TOO_WEAK = Text(
    "The chat model could not tell a false card from a true one, so this draft is in your own "
    "words. Set JOURNAL_MODEL to a larger one.",
    "对话模型分不清卡片内容的真假，这份草稿用的是你的原话。请把 JOURNAL_MODEL 换成更大的模型。",
)
TAKEN_AS_A_QUESTION = Text("Taken as a question.", "这条当作提问。")
FROM_YOUR_JOURNAL = Text("From your journal: {text}", "你的日志里有：{text}")
MORE_ON_LAST_MONTH = Text("More on last month: {text}", "再说说上个月：{text}")
