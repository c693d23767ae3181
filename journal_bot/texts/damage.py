"""When the database is damaged."""

from journal_bot.texts import Text

DAMAGED = Text(
    "The journal's database is damaged, so no backups can be made. To fix it, stop the bots and "
    "run `journal-bot restore`. It lists the backups: restore the newest. All that is newer and "
    "can still be read is kept too.",
    "日记数据库已损坏，暂时无法备份。修复方法：先停止机器人，再运行 `journal-bot restore`，"
    "从列出的备份里选最新的一份恢复。备份之后写的、还能读出的内容都会保留。",
)
KEPT = Text(
    "Your message is kept. The journal needs fixing, and I will deal with it after that.",
    "你的消息已保存。日记需要修复，修好后我会接着处理。",
)
