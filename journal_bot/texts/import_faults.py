"""Why a file cannot be imported."""

from journal_bot.texts import Text

LINE = Text("Line {n}", "第 {n} 行")
LINE_OF_FILE = Text("{name}, line {n}", "{name} 第 {n} 行")
ENTRY = Text("Entry {n}", "第 {n} 条记录")
MESSAGE = Text("Message {n}", "第 {n} 条消息")
ROW = Text("{table}, number {n}", "{table} 第 {n} 项")

UNKNOWN = Text(
    "This is not a kind of file that can be imported: a journal-bot export, .jsonl cards, "
    "Telegram's result.json, jrnl, Day One, dated notes, Fatebook's CSV, "
    'or a CSV with the columns "date" and "text".',
    "这类文件无法导入。可以导入：journal-bot 导出文件、.jsonl 卡片、Telegram 的 result.json、"
    "jrnl、Day One、带日期的笔记、Fatebook 的 CSV，或含“日期”和“内容”两列的 CSV。",
)
NO_FILE = Text("{name} is not a file or a folder.", "{name} 不是文件或文件夹。")
EMPTY = Text("The file is empty.", "文件是空的。")
NO_ENCODING = Text("--encoding: there is no {name}.", "--encoding：没有 {name} 这种编码。")
NOT_TEXT = Text(
    "{name} is not {encoding} text. Save it as UTF-8, or name its encoding with --encoding, "
    "such as gb18030 or cp1252.",
    "{name} 不是 {encoding} 文本。请另存为 UTF-8，或用 --encoding 指明编码，如 gb18030。",
)
DAMAGED_ZIP = Text("The zip archive is damaged or incomplete.", "压缩包已损坏或不完整。")
LOCKED_ZIP = Text(
    "The zip archive has a password or an unusual compression. Unpack it, and import the folder.",
    "压缩包有密码，或用了少见的压缩方式。请解压后导入文件夹。",
)

TOO_LARGE = Text(
    "That is {size} MB once unpacked, and this import takes up to {limit} MB.",
    "解压后有 {size} MB，而这里最多导入 {limit} MB。",
)
TOO_MANY_VALUES = Text(
    "That is over {limit} values, cells or lines, the most that this import takes.",
    "文件里的数据项、单元格或行超过了 {limit} 个的上限。",
)
TOO_MANY_ENTRIES = Text(
    "One import takes up to {limit} entries. Import it in parts.",
    "一次最多导入 {limit} 条记录，请分批导入。",
)
TOO_SLOW = Text(
    "Reading it took more than {minutes} minutes, or more memory than there is.",
    "读取超过了 {minutes} 分钟，或内存不足。",
)

AMBIGUOUS_DATE = Text(
    "{where}: {value} could be {days}, and no other date in the file shows whether "
    "day or month comes first. Add {options}.",
    "{where}：{value} 可能是 {days}，其他日期也看不出日和月谁在前。请加上 {options}。",
)
WRONG_ORDER = Text(
    "{where}: {value} is not a date in the order {order}.",
    "{where}：按 {order} 的顺序，{value} 不是日期。",
)
NOT_A_DATE = Text(
    "{where}: {value} is not a full date. Write it as 2024-03-25 or 2024-03-25 14:30.",
    "{where}：{value} 不是完整的日期。请写成 2024-03-25 或 2024-03-25 14:30。",
)
NO_DATE = Text(
    "{where} has a text but no date. Give it one, or remove the row.",
    "{where}有文字但没有日期。请补上日期，或删掉这一行。",
)
NO_DATED_NOTE = Text(
    "No note here has a date. Name each by its day, as 2024-03-25.md, "
    'or give it a line such as "Date: 2024-03-25".',
    "这些笔记都没有日期。请用日期命名（如 2024-03-25.md），或加一行“日期：2024-03-25”。",
)

NO_HEADER = Text(
    'A table needs a header row with the columns "date" and "text".',
    "表格需要一行表头，含“日期”和“内容”两列。",
)
TOO_MANY_CELLS = Text(
    '{where} has more cells than the header. Put text that holds {separator} in "quotes".',
    "{where}的单元格比表头多。含有 {separator} 的文字请用英文双引号括起来。",
)
OPEN_QUOTE = Text(
    "{where} has a quotation mark that does not close where its cell ends. "
    'Inside a quoted cell, write it twice: "".',
    '{where}有个引号没有在单元格结尾闭合。单元格里的引号请连写两次：""。',
)
NO_COLUMN = Text(
    "This Fatebook export lacks the column {name}.", "这个 Fatebook 导出文件缺少 {name} 列。"
)
BAD_RESOLUTION = Text(
    "{where}: the resolution {value} is not YES, NO or AMBIGUOUS.",
    "{where}：结果 {value} 不是 YES、NO 或 AMBIGUOUS。",
)
BAD_FORECAST = Text(
    "{where}: the forecast {value} is not a number from 0 to 1.",
    "{where}：预测值 {value} 不是 0 到 1 之间的数。",
)

CHOOSE = Text("{why} Give {option} one of: {names}.", "{why}请用 {option} 指定其中之一：{names}。")
NO_SUCH_NAME = Text("The file has no {name}.", "文件里没有 {name}。")
SEVERAL_AUTHORS = Text("Several people wrote in this file.", "这个文件里有好几个人写的内容。")
NO_SAVED_MESSAGES = Text("This account has no Saved Messages.", "这个账号没有收藏夹。")

BROKEN_JSON = Text(
    "The JSON is broken at line {line}, column {column}. {advice}",
    "JSON 在第 {line} 行第 {column} 列出错。{advice}",
)
FIX_THE_JSON = Text("Fix it there, or export it again.", "请修改那里，或重新导出。")
NAME_IT_JSONL = Text(
    "A file with one card on each line needs a name that ends in .jsonl.",
    "每行一张卡片的文件，文件名要以 .jsonl 结尾。",
)
NOT_A_CARD = Text(
    "{where} is not JSON. Each line holds one whole card.",
    "{where}不是 JSON。每行应是一张完整的卡片。",
)
NO_ENTRY = Text(
    '{where} has no "entry", the text that the card is about.',
    '{where}缺少 "entry"，即卡片对应的原文。',
)
LATER_VERSION = Text(
    "This export is of format version {version}, and this journal-bot reads up to {ours}. "
    "Upgrade to import it.",
    "这个导出文件的格式版本是 {version}，而这里最高能读 {ours}。请先升级 journal-bot。",
)


def invalid(where: Text | str, field: str, detail: str) -> Text:
    """Of a value in JSON. Its checker explains only in English."""
    text = Text("{where}: {field} {detail}.", "{where}：{field} 缺失或不正确。")
    return text(where=where, field=field, detail=detail)
