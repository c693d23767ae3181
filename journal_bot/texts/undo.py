"""Taking an entry back, and bringing it back again."""

from journal_bot.texts import Text

UNDONE = Text("Undone: #{id} of {day}", "已撤销 #{id}（{day}）")
MESSAGES = Text("with all {n} of its messages", "包括其中的 {n} 条消息")
QUOTE = Text("“{text}”", "“{text}”")
BRING_BACK = Text("Bring it back", "恢复")
IS_BACK = Text("#{id} is back", "#{id} 已恢复")
NOTHING_TO_UNDO = Text("There is nothing to undo.", "没有可撤销的记录。")
TOO_LATE = Text(
    "That entry has answers or a card by now. /forget {id} removes it all.",
    "这条记录已经有补充或卡片了。/forget {id} 可以全部删除。",
)
