"""Import and export."""

from datetime import date
from typing import Literal

from journal_bot.texts import Text

OUR_EXPORT = Text("a journal-bot export", "journal-bot 导出文件")
CARD_LINES = Text("a file of cards", "卡片文件")
TELEGRAM = Text("a Telegram export", "Telegram 导出文件")
JRNL = Text("a jrnl journal", "jrnl 日记")
DAY_ONE = Text("a Day One export", "Day One 导出文件")
DAILY_NOTES = Text("daily notes", "每日笔记")
FATEBOOK = Text("a Fatebook export", "Fatebook 导出文件")
TABLE = Text("a table of dates and texts", "日期与文字的表格")

IMPORTED = Text(
    "Imported {n} entries from {format}.",
    "已导入 {n} 条记录（{format}）。",
    one="Imported 1 entry from {format}.",
)
WOULD_IMPORT = Text(
    "Found {n} new entries in {format}.",
    "找到 {n} 条新记录（{format}）。",
    one="Found 1 new entry in {format}.",
)
NOTHING_NEW = Text("Nothing new in {format}.", "没有新内容（{format}）。")
ON_DAY = Text("Written on {day}", "写于 {day}")
DAYS = Text("Written from {a} to {b}", "写于 {a} 至 {b}")
CARDS = Text("{n} cards", "{n} 张卡片", one="1 card")
FILES = Text("{n} attachments", "{n} 个附件", one="1 attachment")
OUTCOMES = Text(
    "{n} outcomes for entries that you already have",
    "为已有记录补上 {n} 个结果",
    one="1 outcome for an entry that you already have",
)
FOR_REVIEW = Text("{n} for your review", "{n} 条进入复盘")
IN_PARTS = Text(
    "{n} entries of over {limit} characters, each kept whole as several entries",
    "{n} 条记录超过 {limit} 字，已分成多条完整保留",
    one="1 entry of over {limit} characters, kept whole as several entries",
)
COLUMNS_LEFT_OUT = Text("Columns left out: {names}", "未读取的列：{names}")
PROPERTIES_LEFT_OUT = Text("Properties left out: {names}", "未读取的属性：{names}")
FILES_LEFT_OUT = Text(
    "{n} files left out: {names}", "{n} 个文件未读取：{names}", one="1 file left out: {names}"
)
NO_DATE_IN = Text("No date in: {names}", "没有日期的笔记：{names}")
READ_AS_JRNL = Text("Read as jrnl: {names}", "按 jrnl 读取：{names}")
DATED_BY = Text("Dated by the column {name}", "日期取自 {name} 列")
AUTHOR_TAKEN = Text(
    "Took you to be {name}; --author names someone else", "把你认作 {name}；可用 --author 另行指定"
)
MEDIA_LEFT_OUT = Text("Pictures and recordings stay in the export", "图片和录音仍留在导出文件里")
FILES_MISSING = Text(
    "{n} attachments are not in this file; `export --format zip` includes them",
    "{n} 个附件不在此文件中；`export --format zip` 会包含附件",
    one="1 attachment is not in this file; `export --format zip` includes it",
)

Reason = Literal[
    "present",
    "empty",
    "media",
    "service",
    "others",
    "update",
    "template",
    "undated",
    "chats",
    "pasted",
]
SKIPPED: dict[str, Text] = {
    "present": Text("Skipped {n}: already in the journal", "跳过 {n} 条：日记里已有"),
    "empty": Text("Skipped {n}: no text", "跳过 {n} 条：没有文字"),
    "media": Text("Skipped {n}: a picture or file with no text", "跳过 {n} 条：只有图片或文件"),
    "service": Text("Skipped {n}: a service message or command", "跳过 {n} 条：系统消息或命令"),
    "others": Text("Skipped {n}: written by someone else", "跳过 {n} 条：别人写的"),
    "update": Text(
        "Skipped {n}: a later forecast on the same question (the first is scored)",
        "跳过 {n} 条：同一问题的后续预测（按第一次计分）",
    ),
    "template": Text("Skipped {n}: only the template", "跳过 {n} 篇：只有模板"),
    "undated": Text("Skipped {n}: a note with no date", "跳过 {n} 篇：没有日期的笔记"),
    "pasted": Text(
        "{n} lines start with a time in another format, and stay within their entries",
        "{n} 行以另一种格式的时间开头，仍留在所属记录里",
        one="1 line starts with a time in another format, and stays within its entry",
    ),
    "chats": Text(
        "Skipped {n}: in other chats (--chat names one)",
        "跳过 {n} 条：在其他对话里（可用 --chat 指定）",
    ),
}

IMPORT = Text("Import", "导入")
KEEP_AS_FILE = Text("Just keep the file", "只保留文件")
KEPT_AS_FILE = Text("Kept as a file. Nothing was imported.", "已作为文件保留，没有导入。")
WHICH_DATE = Text(
    "I can import this file, but which day is {value}?", "这个文件可以导入，但 {value} 是哪一天？"
)
CANNOT_IMPORT = Text(
    "I kept the file, but cannot import it. {reason}", "文件已保留，但无法导入。{reason}"
)
THE_COMMAND_DOES_MORE = Text(
    "`journal-bot import`, on the machine that I run on, takes options and larger files.",
    "在我运行的机器上，`journal-bot import` 可以加选项，也能导入更大的文件。",
)

WHICH_EXPORT = Text("Which form would you like?", "想导出成哪种格式？")
EXPORT_LABELS = {
    "zip": Text("Everything", "完整导出"),
    "markdown": Text("Markdown", "Markdown"),
    "csv": Text("Spreadsheet", "表格"),
    "jsonl": Text("Cards", "卡片"),
    "ics": Text("Calendar", "日历"),
}
EXPORT_CAPTIONS = {
    "json": Text(
        "Your journal. Importing this file restores it, apart from any attachments.",
        "你的日记。导入这个文件即可恢复，附件除外。",
    ),
    "zip": Text(
        "Your whole journal, with any attachments. Importing this file restores it.",
        "你的完整日记（含附件）。导入这个文件即可恢复。",
    ),
    "markdown": Text(
        "Your journal, to read or for Obsidian.", "你的日记，可直接阅读或放进 Obsidian。"
    ),
    "csv": Text("Your journal, one row for each entry.", "你的日记，每条记录一行。"),
    "jsonl": Text("Your saved cards, one on each line.", "你保存的卡片，每行一张。"),
    "ics": Text(
        "What is due, and your review, for a calendar.", "到期事项和每周复盘，可导入日历。"
    ),
}
OTHER_FORMS = Text("Other forms:", "其他格式：")
NOTHING_TO_EXPORT = Text("There is nothing to export yet.", "还没有可导出的内容。")
NO_CARDS_TO_EXPORT = Text("You have saved no cards yet.", "你还没有保存过卡片。")
WITHOUT_ATTACHMENTS = Text(
    "With its attachments it is over Telegram's 50 MB, so they are left out. "
    "`journal-bot export --format zip` has no such limit.",
    "连同附件超过了 Telegram 的 50 MB 上限，所以没有包含附件。"
    "`journal-bot export --format zip` 没有这个限制。",
)
TOO_BIG_TO_SEND = Text(
    "That is over Telegram's 50 MB. `journal-bot export` has no such limit.",
    "超过了 Telegram 的 50 MB 上限。`journal-bot export` 没有这个限制。",
)

# The Markdown export
JOURNAL_TITLE = Text("Decision journal", "决策日记")
ENTRY = Text("Entry {id}", "记录 {id}")
SURE = Text("{percent} sure", "{percent} 把握")
DECIDED = Text("decided {day}", "决定于 {day}")
DUE = Text("check on {day}", "{day} 回看")
FORWARDED = Text("forwarded from {name}", "转自 {name}")
CARD_STATES = {
    "saved": Text("Card", "卡片"),
    "draft": Text("Draft card", "卡片草稿"),
    "archived": Text("Archived card", "已归档的卡片"),
    "merged": Text("Card, merged into entry {id}", "卡片，已并入记录 {id}"),
}


def full_date(day: date) -> Text:
    return Text(f"{day.day} {day:%B %Y}", f"{day.year}年{day.month}月{day.day}日")
