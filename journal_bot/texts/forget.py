"""Forgetting an entry, and erasing a whole journal."""

from journal_bot.texts import Text

WHICH = Text(
    "Which entry? /forget 12 removes #12 for good, and /entries shows the numbers.\n"
    "/forget all erases your whole journal.",
    "要删除哪一条？/forget 12 会彻底删除 #12，/entries 可查看编号。\n"
    "/forget 全部 会清空你的整本日记。",
)
ASK_TO_FORGET = Text(
    "Forget #{id} of {day}?\n“{text}”\n"
    "Its card, answers, history and files go with it. This cannot be undone: "
    "your earlier backups give way to a fresh one.",
    "彻底删除 #{id}（{day}）？\n“{text}”\n"
    "它的卡片、回答、历史版本和附件会一并删除。此操作无法撤销：你以前的备份也会换成一份新的。",
)
ASK_TO_ERASE = Text(
    "Erase your whole journal? All {n} entries go, with their cards and files, from the backups "
    "too. This cannot be undone, so export first if you want a copy.",
    "清空你的整本日记？全部 {n} 条记录及其卡片、附件都会删除，备份里的也一样。"
    "此操作无法撤销，想留一份请先导出。",
    one="Erase your whole journal? Its one entry goes, with its card and files, from the backups "
    "too. This cannot be undone, so export first if you want a copy.",
)
FORGET = Text("Forget it", "彻底删除")
ERASE = Text("Erase everything", "全部清空")
CANCEL = Text("Cancel", "取消")
CANCELLED = Text("Nothing was removed.", "没有删除任何内容。")
FORGETTING = Text("Forgetting #{id}…", "正在删除 #{id}…")
ERASING = Text("Erasing your journal…", "正在清空你的日记…")
FORGOTTEN = Text(
    "#{id} is forgotten. It is gone from the journal, the search index and the backups.",
    "#{id} 已彻底删除，日记、搜索索引和备份里都不再有它。",
)
ERASED = Text(
    "Your journal is erased, with its search index and backups. Your settings stay.",
    "你的日记已清空，搜索索引和备份里也不再有它。你的设置还在。",
)
OUT_OF_REACH = Text(
    "I cannot reach the messages in your Telegram chats, your exports, "
    "or backups copied elsewhere. Those are yours to delete.",
    "Telegram 聊天里的消息、你导出的文件和复制到别处的备份，我删不到，需要你自己删除。",
)
SENT_TO_A_MODEL = Text(
    "Nor can I recall what was sent to a model's provider.", "已发给模型服务商的内容也无法收回。"
)
REVIEW_GOES_ON = Text("/review goes on with the rest.", "/review 可继续复盘其余记录。")
