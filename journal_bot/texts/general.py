"""Greetings, help, settings and trouble."""

from typing import Literal

from journal_bot.store.models import Language
from journal_bot.texts import Text

RECORDER_WELCOME = Text(
    "This is your decision journal. Write a decision here as you would tell a friend:\n\n"
    "Took the cheaper mover. Expect to be done by noon, 70% sure. Check in 2 weeks #home\n\n"
    "I keep it as written, and bring back your lessons when something similar comes up.",
    "这是你的决策日记。像告诉朋友那样，把决定写在这里：\n\n"
    "选了便宜的搬家公司，预计中午搬完，七成把握，两周后回顾 #家\n\n"
    "我会原样记下；以后遇到类似的事，再把你的教训带回来。",
)
MEET_THE_REVIEWER = Text(
    "Each week ({when}) the reviewer goes through them with you. Press Start there once: {link}",
    "每{when}，复盘助手会陪你回顾。请先去那边点一次 Start：{link}",
)
REVIEWER_WELCOME = Text(
    "Each week ({when}, {zone}) I replay your decisions, ask a question or two about each, "
    "and turn your answers into cards. /review starts now; /settings changes the time.",
    "每{when}（{zone}），我会回放你的决定，每条问一两个问题，再把回答整理成卡片。"
    "/review 现在开始，/settings 修改时间。",
)
REVIEWER_UNREACHABLE = Text(
    "Your review is ready, but the reviewer cannot write to you until you press Start there: "
    "{link}",
    "复盘已经准备好了，不过你要先去点一次 Start，复盘助手才能给你发消息：{link}",
)
RECORDER_HELP = Text(
    "Write a decision in your own words. If you like, add what you expect, how sure you are "
    "(70% sure), when to check (in 2 weeks) and #tags.",
    "用自己的话写下决定。愿意的话，加上预期、把握（七成把握）、回顾时间（两周后回顾）和 #标签。",
)
EDIT_OR_REPLY = Text(
    "Edit your message to revise it. Reply to it to add the result.",
    "编辑原消息可以修改，回复原消息可以补上结果。",
)
REVIEWER_HELP = Text(
    "Answer my questions in your own words; “idk” and “too early” are fine. At a draft, tap "
    "Save, or type “lesson: …” to change a field. You can stop anywhere and come back.",
    "用自己的话回答就好，也可以说“不知道”或“还没结果”。看到草稿后点保存，"
    "或输入“教训：…”修改某一项。随时可以停下，之后接着来。",
)
COMMANDS = {
    "recall": Text("what did I learn about …?", "查找以前的教训"),
    "review": Text("start or continue a review", "开始或继续复盘"),
    "stop": Text("stop the review for now", "暂停这次复盘"),
    "open": Text("what is waiting", "还在等待的记录"),
    "entries": Text("browse entries", "浏览记录"),
    "cards": Text("browse cards", "浏览卡片"),
    "note": Text("add to an entry: /note 12 it worked", "补充记录：/note 12 成了"),
    "undo": Text("take back the last entry", "撤销上一条记录"),
    "stats": Text("how well you predict", "你的预测有多准"),
    "patterns": Text("what keeps happening", "反复出现的模式"),
    "report": Text("the whole journal as a page", "生成整本日记的网页"),
    "export": Text("take your journal with you", "导出日记"),
    "forget": Text("remove an entry for good: /forget 12", "彻底删除一条记录：/forget 12"),
    "pause": Text("no prompts for a while", "暂停提醒一段时间"),
    "settings": Text("review time, zone, language", "复盘时间、时区、语言"),
    "help": Text("how this works", "使用说明"),
}

OWNERS_COMMANDS = {
    "invite": Text("let someone keep a journal here", "邀请别人来写日记"),
    "people": Text("see or remove them", "查看或移除其他人"),
}

SETTINGS = Text(
    "Review: {when}, next on {day}. To change: /time fri 18:00\n"
    "Zone: {zone}. To change: /zone Lisbon\n"
    "Language: {language}",
    "复盘：每{when}，下次是{day}。修改：/time 周五 18:00\n"
    "时区：{zone}。修改：/zone 上海\n"
    "语言：{language}",
)
LANGUAGES: dict[Language | Literal["auto"], Text] = {
    "en": Text("English", "English"),
    "zh": Text("中文", "中文"),
    "auto": Text("As I write", "跟随我的输入"),
}
NO_MODEL = Text("Chat model: none, so reviews are guided", "对话模型：未设置，使用引导式复盘")
MODEL_USE = Text(
    "Chat model: {model}. This month: {calls} calls, {tokens} of {budget} tokens",
    "对话模型：{model}。本月调用 {calls} 次，用了 {tokens} / {budget} tokens",
)
BUDGET_SPENT = Text(
    "This month's model budget is spent, so reviews are guided until the 1st.",
    "本月的模型额度已用完，下月 1 日前改用引导式复盘。",
)
MODEL_TROUBLE = {
    "slow": Text(
        "The chat model took too long, so this draft is in your own words. "
        "JOURNAL_MODEL_TIMEOUT gives it more time.",
        "对话模型没能及时回答，这份草稿用的是你的原话。调大 JOURNAL_MODEL_TIMEOUT 可以多等一会儿。",
    ),
    "down": Text(
        "The chat model is not answering, so this draft is in your own words. "
        "`journal-bot doctor` says why.",
        "对话模型没有响应，这份草稿用的是你的原话。`journal-bot doctor` 可以查原因。",
    ),
}
WEEKLY = Text("{day} {time}", "{day} {time}")
TIME_SET = Text("Reviews are now on {when} ({zone}).", "复盘改到每{when}（{zone}）。")
TIME_UNCLEAR = Text(
    "Give a day and a time, such as /time sun 20:00", "请写上星期和时间，例如 /time 周日 20:00"
)
ZONE_SET = Text(
    "Your zone is now {zone}, where it is {time}.", "时区已改为 {zone}，当地现在 {time}。"
)
WHICH_CITY = Text("Which city are you in?", "你现在在哪个城市？")
WHICH_ZONE = Text("Which of these?", "是哪一个？")
ZONE_UNKNOWN = Text(
    "I don't know “{place}”. Try a large city nearby: /zone Lisbon",
    "没找到“{place}”。试试附近的大城市：/zone 上海",
)
LANGUAGE_SET = Text("Language: {language}.", "语言：{language}。")
PAUSED = Text(
    "Paused until {day}: no reviews or prompts. Recording still works. /resume ends it sooner.",
    "已暂停到{day}：不发复盘和提醒，记录照常。/resume 可提前恢复。",
)
PAUSE_HOW_LONG = Text(
    "For how long? You can also type /pause 10 days", "暂停多久？也可以输入 /pause 10天"
)
RESUMED = Text("Reviews and prompts are back on.", "复盘和提醒已恢复。")
SPANS = {
    7: Text("1 week", "一周"),
    14: Text("2 weeks", "两周"),
    30: Text("1 month", "一个月"),
    91: Text("3 months", "三个月"),
}

INVITATION = Text(
    "Pass this link on. It lets one person in, with a journal of their own, "
    "within {hours} hours:\n{link}",
    "把这个链接发给对方。{hours} 小时内有效，只能用一次，对方会有自己独立的日记：\n{link}",
)
OWNER_ONLY = Text("Only the owner of this bot can do that.", "只有这个机器人的主人可以这样做。")
NEEDS_TELEGRAM = Text(
    "That needs the Telegram bots: run journal-bot setup.",
    "这需要先连接 Telegram：运行 journal-bot setup。",
)
PEOPLE = Text("Others with a journal here:", "在这里写日记的其他人：")
NOBODY_ELSE = Text(
    "Nobody else is here. /invite makes a link.", "还没有别人。/invite 可生成邀请链接。"
)
REMOVE = Text("Remove {name}", "移除 {name}")
REMOVED = Text(
    "{name} can no longer get in. Their journal is kept, in case you invite them again.",
    "{name} 已无法使用。对方的日记仍然保留，再次邀请即可恢复。",
)
LISTED_IN_SETTINGS = Text(
    "{name} is listed in JOURNAL_ALLOWED_USERS. Take the id out there, and restart.",
    "{name} 在 JOURNAL_ALLOWED_USERS 里。请从那里删掉，再重启。",
)
PRIVATE = Text(
    "This journal is private. Ask its owner for a fresh link. Your Telegram id is {id}.",
    "这是私人日记。请向主人索取新的邀请链接。你的 Telegram id 是 {id}。",
)

UNKNOWN_COMMAND = Text(
    "I don't know /{name}, so I kept nothing. /help lists the commands.",
    "没有 /{name} 这个命令，这条没有记下。/help 可查看命令。",
)
STALE_BUTTON = Text("That button no longer applies.", "这个按钮已经失效了。")
CANNOT_KEEP = {
    "kind": Text(
        "I can't keep that. Text, voice notes and photos work.",
        "这种内容我存不了。文字、语音和照片都可以。",
    ),
    "size": Text(
        "I can't keep that file: Telegram lets bots fetch 20 MB at most.",
        "这个文件存不了：Telegram 只允许机器人下载 20 MB 以内的文件。",
    ),
}
TOO_LONG = Text(
    "That is {n} characters, and an entry holds {limit}. Nothing was kept; send it in parts.",
    "这条有 {n} 个字符，上限是 {limit}。没有记下，请分几次发。",
)
KEPT_AFTER_FAULT = Text(
    "Something went wrong on my side, but your words are safe as entry {id}.",
    "我这边出了点问题，不过你写的内容已存为记录 {id}。",
)
FAULT = Text(
    "Something went wrong on my side, and that was not done. Nothing you wrote is lost.",
    "我这边出了点问题，这一步没有完成。你写过的内容都还在。",
)
WAS_OFFLINE = Text(
    "I was offline from {start} to {end}. Telegram keeps messages for only 24 hours, so it may "
    "have dropped some from that time. Send again any that I have not confirmed.",
    "我从{start}到{end}一直离线。Telegram 只保留消息 24 小时，这期间的消息可能丢失。"
    "没有收到确认的，请再发一次。",
)
