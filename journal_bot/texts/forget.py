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
    "Its card, answers, history and files go with it, from the backups too. "
    "Your other entries stay. This cannot be undone.",
    "彻底删除 #{id}（{day}）？\n“{text}”\n"
    "它的卡片、回答、历史版本和附件会一并删除，备份里的也一样。其他记录不受影响。此操作无法撤销。",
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
ASK_TO_ERASE_THE_REST = Text(
    "Your journal has no entries. Erase what is left of it, in undone entries and in the backups? "
    "This cannot be undone.",
    "你的日记里没有记录。要清空已撤销的记录和备份里剩下的内容吗？此操作无法撤销。",
)
NOW_PART_OF = Text(
    "#{id} is now part of #{other}. /forget {other} removes both.",
    "#{id} 已并入 #{other}。/forget {other} 会把两条一起删除。",
)
FORGOTTEN = Text("#{id} is forgotten.", "#{id} 已彻底删除。")
ERASED = Text("Your journal is erased. Your settings stay.", "你的日记已清空，设置还在。")
GONE_FROM_BACKUPS = Text(
    "It is gone from the search index and the backups too.", "搜索索引和备份里也不再有它。"
)
COPY_MAY_REMAIN = Text(
    "A copy may remain in a backup that I could not clean. It is gone from the other backups "
    "and the search index.",
    "有备份文件我无法清理，里面可能还留有副本。其他备份和搜索索引里已不再有它。",
)
OWNER_IS_TOLD = Text("I have told the owner of this bot which.", "我已把文件名告诉机器人的主人。")
SOMEONE_FORGOT = Text(
    "Someone has removed words from their journal for good, and a copy may remain in a backup.",
    "有人从自己的日记里彻底删除了内容，但备份里可能还留有副本。",
)
NOT_CLEANED = Text(
    "I could not clean these files. Delete them once you no longer need them:\n{files}",
    "以下文件我无法清理，不再需要时请删除：\n{files}",
)
NOT_IMPORTED = Text("Skipped {n}: forgotten or undone here", "跳过 {n} 条：已在这里删除或撤销")
EDITS_IMPORTED = Text(
    "Edited in the file: {n}. The history of each keeps both wordings.",
    "文件里修改过的记录：{n} 条。两种写法都保留在历史版本里。",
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
