"""Sharing a lesson with the others on this bot."""

from journal_bot.texts import Text

SHARE = Text("Share", "分享")
WHAT_WILL_GO = Text(
    "The others on this bot will get exactly this, and never your entry:",
    "这个机器人上的其他人只会看到下面这些，看不到你的原记录：",
)
SHARE_IT = Text("Share it", "确认分享")
SHARED = Text("Shared. The card has a button to stop.", "已分享。在卡片上可以随时撤回。")
STOP_SHARING = Text("Stop sharing", "撤回分享")
WITHDRAWN = Text("It is no longer shared.", "已撤回分享。")
FROM = Text("Shared by {name}:", "{name} 分享的教训：")
MUTED = Text("I won't bring that one up again.", "这一条不会再提醒你。")
NOT_SHARED = Text("Nothing was shared.", "没有分享。")
