"""The terminal chat's own lines."""

from journal_bot.texts import Text

WELCOME = Text(
    "This is your decision journal. Write a decision as you would tell a friend:\n"
    "  Took the cheaper mover. Expect to be done by noon, 70% sure. Check in 2 weeks #home\n"
    "Type a button's number to press it. /review, /help, /quit",
    "这是你的决策日记。像告诉朋友那样写下决定：\n"
    "  选了便宜的搬家公司，预计中午搬完，七成把握，两周后回顾 #家\n"
    "输入按钮前的数字即可点按。/review、/help、/quit",
)
PROMPT_HELP = Text(
    "Write a decision, or /review, /help, /quit", "写下一个决定，或输入 /review、/help、/quit"
)
WAITING = Text(
    "{n} entries are ready to review.", "有 {n} 条记录可以复盘。", one="1 entry is ready to review."
)
