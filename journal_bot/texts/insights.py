"""Statistics, patterns and the report."""

from journal_bot.texts import Text

DECISIONS = Text("{n} decisions", "{n} 个决定", one="1 decision")
CARDS = Text("{n} cards", "{n} 张卡片", one="1 card")
SCORED = Text("{n} forecasts scored", "{n} 个预测已计分", one="1 forecast scored")
UNRESOLVED = Text("{n} awaiting a result", "{n} 个等待结果")
UNCLEAR = Text("{n} unclear", "{n} 个说不清")
NO_SUCH_TAG = Text("No entry is tagged #{tag}.", "没有带 #{tag} 标签的记录。")
DUE = Text(
    "{n} results are due. Send /review.",
    "有 {n} 个结果到期了，发送 /review 来复盘。",
    one="1 result is due. Send /review.",
)
NONE_SCORED = Text("No forecast has a result yet.", "还没有出结果的预测。")
NO_FORECASTS = Text(
    "No forecast has a result yet. Say how sure you are when you decide "
    "(“70% sure, check in 2 weeks”), and I'll keep score.",
    "还没有出结果的预测。做决定时写上把握（“七成把握，两周后回顾”），我来计分。",
)
TOO_FEW = Text(
    "Too few forecasts to say how well you predict: that takes {enough} with a result.",
    "预测还太少，看不出准不准：至少要有 {enough} 个出了结果。",
)
BRIER = Text(
    "Brier score {score} (0 is perfect; always saying 50% scores 0.25)",
    "Brier 分数 {score}（0 为满分；每次都说 50% 得 0.25）",
)
ON_AVERAGE = Text(
    "On average you were {sure} sure, and right {right} of the time.",
    "你的把握平均是 {sure}，实际说对了 {right}。",
)
LEANS = {
    "over": Text("You tend to be overconfident.", "你往往过于自信。"),
    "under": Text("You are right more often than you think.", "你比自己以为的更准。"),
    "neither": Text(
        "No clear lean to over- or underconfidence so far.", "目前看不出明显的高估或低估。"
    ),
}
YOU_WERE_RIGHT = Text(
    "When you said {said}, you were right {n} times in {total}.",
    "你说 {said} 时，{total} 次里说对了 {n} 次。",
    one="When you said {said}, you were right 1 time in {total}.",
)
IT_HAPPENED = Text(
    "When you said {said}, it happened {n} times in {total}.",
    "你说 {said} 时，{total} 次里发生了 {n} 次。",
    one="When you said {said}, it happened 1 time in {total}.",
)
ONCE = {
    "right": Text("The one time you said {said}, you were right.", "你说 {said} 的那一次说对了。"),
    "wrong": Text("The one time you said {said}, you were wrong.", "你说 {said} 的那一次没说对。"),
    "happened": Text("The one time you said {said}, it happened.", "你说 {said} 的那一次发生了。"),
    "did not": Text(
        "The one time you said {said}, it did not happen.", "你说 {said} 的那一次没有发生。"
    ),
}
BY_TAG = Text("By tag", "按标签")
TAG_SCORE = Text(
    "#{tag}: {sure} sure, right {right} in {total} · Brier {score}",
    "#{tag}：把握 {sure}，{total} 次对 {right} 次 · Brier {score}",
)
TAG_TOO_FEW = Text("Too few to judge: {tags}", "还太少，不作判断：{tags}")
MORE_TAGS = Text("and {n} more tags", "另有 {n} 个标签", one="and 1 more tag")

LUCK = Text("Luck or judgement", "运气还是判断")
CALLS = {
    "earned": Text("Good call, went well", "判断合理，结果不错"),
    "unlucky": Text("Good call, went badly (bad luck)", "判断合理，结果不好（运气差）"),
    "lucky": Text("Poor call, went well (good luck)", "判断欠妥，结果不错（运气好）"),
    "mistaken": Text("Poor call, went badly", "判断欠妥，结果不好"),
}

CHART_TITLE = Text("How well you predict", "你的预测有多准")
CHART_SAID = Text("What you said", "你说的把握")
CHART_HAPPENED = Text("How often it came true", "实际应验的比例")
CHART_ABOVE = Text("More often than you said", "比你说的多")
CHART_BELOW = Text("Less often than you said", "比你说的少")
# The Chinese picture has no words, so its caption names the axes.
CHART_CAPTION = Text("{key}", "横轴是你说的把握，纵轴是实际应验的比例。{key}")
CHART_KEY = Text(
    "Dots on the dashed line are spot on. 6/10 means that 6 of 10 came true. "
    "Each bar is a 95% interval: the fewer the forecasts, the longer it is.",
    "圆点落在虚线上就是估得准。6/10 表示 10 次里应验了 6 次。"
    "竖条是 95% 置信区间：预测越少，竖条越长。",
)

PATTERNS = Text("Patterns that recur", "反复出现的模式")
GOOD_HABITS = Text("Habits worth keeping", "值得保持的习惯")
SCENES = Text("Scenes that recur", "反复出现的场景")
NOTHING_RECURS = Text(
    "Nothing recurs yet. A pattern or a scene shows here once two saved cards share it.",
    "还没有反复出现的情况。两张已保存的卡片有相同的模式或场景时，就会列在这里。",
)
TIMES = Text("{n} times", "{n} 次")
WENT_WORSE = Text("{n} worse than expected", "{n} 次比预期差")
RECURRED = Text(
    "{n} more times since the first lesson ({saved}), last on {last}.",
    "{saved}首次记下教训后又出现 {n} 次，最近一次是{last}。",
    one="Once more since the first lesson ({saved}), on {last}.",
)
NOT_RECURRED = Text(
    "Not again since the lesson was saved on {saved}.", "{saved}记下教训后没有再出现。"
)
KEPT_UP = Text(
    "Kept up {n} times since {saved}, last on {last}.",
    "{saved}之后又做到 {n} 次，最近一次是{last}。",
    one="Kept up once since {saved}, on {last}.",
)
QUOTED = Text("“{text}”", "“{text}”")
AND_MORE_CARDS = Text("and {n} more", "另有 {n} 张")
MORE_IN_REPORT = Text("and {n} more in the report", "另有 {n} 个，见 /report")

REPORT_READY = Text(
    "Your journal as one page. Open it in a browser; it needs no network.",
    "整本日记都在这个网页里。用浏览器打开即可，不需要联网。",
)
REPORT_TOO_BIG = Text(
    "The report is over Telegram's limit of 50 MB. On the computer that runs me, "
    "`journal-bot report` writes the owner's to a file.",
    "网页超过了 Telegram 的 50 MB 上限。日记的主人可以在运行我的电脑上用 "
    "`journal-bot report` 生成文件。",
)

PAGE = {
    "title": Text("Decision journal", "决策日记"),
    "span": Text("{first} to {last}", "{first}至{last}"),
    "empty": Text(
        "Nothing is written yet. Record a decision and what you expect of it, and it will be here.",
        "还没有记录。写下一个决定和你的预期，它就会出现在这里。",
    ),
    "top_mistake": Text("The mistake you repeat most", "你重复最多的错误"),
    "top_pattern": Text("The pattern that repeats most", "出现最多的模式"),
    "decisions": Text("Decisions", "决定"),
    "cards": Text("Cards", "卡片"),
    "scored": Text("Forecasts scored", "已计分的预测"),
    "brier": Text("Brier score", "Brier 分数"),
    "calibration": Text("Calibration", "预测"),
    "patterns": Text("Patterns", "模式"),
    "recurring": Text("What keeps happening", "反复出现的模式"),
    "find": Text("Search", "搜索"),
    "timeline": Text("Timeline", "时间线"),
    "more": Text("{n} more", "另外 {n} 个"),
    "tag": Text("Tag", "标签"),
    "sure": Text("Sure", "把握"),
    "right": Text("Right", "说对"),
    "few": Text("too few", "太少"),
    "month": Text("{month} {year}", "{year}年{number}月"),
    "per_month": Text("Entries per month", "每月的记录数"),
    "search": Text("Search entries and cards", "搜索记录和卡片"),
    "all": Text("All", "全部"),
    "lessons": Text("Lessons", "有教训"),
    "worse": Text("Went worse", "比预期差"),
    "waiting": Text("Unreviewed", "还没复盘"),
    "found": Text("Found:", "找到："),
    "reset": Text("Show everything", "显示全部"),
    "show_cards": Text("Show all {n}", "查看全部 {n} 张"),
    "confidence": Text("{percent} sure", "把握 {percent}"),
    "due": Text("due {day}", "{day}到期"),
    "result": Text("Result", "结果"),
    "undecided": Text("undecided", "还没决定"),
    "about": Text("Result of #{id}", "#{id} 的结果"),
    "perhaps_about": Text("Perhaps about #{id}", "可能与 #{id} 有关"),
    "part": Text("{first}–{last}, from {day} back", "第 {first}–{last} 条，{day}及更早"),
    "show_more": Text("Show more", "显示更多"),
    "as_written": Text("As written", "原文"),
    "files": Text("Attachments stay in the journal: {n}", "附件留在日记里：{n} 个"),
    "footer": Text(
        "Made on {day}. This file holds your private journal, and loads nothing from the network.",
        "生成于{day}。这个文件包含你的私人日记，不会从网络加载任何内容。",
    ),
}
MONTHS = [
    *("January", "February", "March", "April", "May", "June", "July"),
    *("August", "September", "October", "November", "December"),
]
