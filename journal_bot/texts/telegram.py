"""What the Telegram front end says for itself."""

from journal_bot.texts import Text

FILE_NOT_SENT = Text(
    "A recording or file belongs here, but Telegram would not deliver it. /export includes it.",
    "这里本该有一段语音或一个文件，但 Telegram 没能送达。可以用 /export 导出。",
)
FILE_MISSING = Text(
    "A recording or file belongs here, but it is missing from the data directory.",
    "这里本该有一段语音或一个文件，但数据目录里已经找不到它了。",
)
