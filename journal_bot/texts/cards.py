"""The card, as a draft and once it is saved."""

from journal_bot.reading.reading import Verdict
from journal_bot.store.models import Outcome
from journal_bot.texts import Text

FIELDS = {
    "scene": Text("Scene", "场景"),
    "decision": Text("Decision", "决定"),
    "expected": Text("Expected", "预期"),
    "actual": Text("Actual", "实际"),
    "gap": Text("Gap", "差距"),
    "pattern": Text("Pattern", "模式"),
    "insight": Text("Insight", "洞察"),
    "lesson": Text("Lesson", "教训"),
    "action": Text("Action", "行动"),
    "unless": Text("Unless", "例外"),
}
FIELD = Text("{label}: {value}", "{label}：{value}")
IN_HINDSIGHT = Text("{value} (said afterwards)", "{value}（事后回忆）")
SUGGESTED = Text("{value} (suggested)", "{value}（建议）")
GUESSED = Text("{value}*", "{value}*")
MY_GUESS = Text("* my guess or wording", "* 是我的推测或措辞")
BY_AGENT = Text("Your AI tool proposed this card.", "这张卡片由你的 AI 工具提议。")
HEADING = Text("Card {id} · {day}", "卡片 {id} · {day}")
EVIDENCE = Text("Also on: {days}", "同样的事还发生在：{days}")

WILL_NOT_REMIND = Text(
    "With no lesson or action, this card will never remind you.",
    "没有教训和行动，这张卡片不会用来提醒。",
)

VERDICTS: dict[Verdict, Text] = {
    "better": Text("Better", "更好"),
    "same": Text("As expected", "符合预期"),
    "worse": Text("Worse", "更差"),
}
GAPS: dict[Verdict, Text] = {
    "better": Text("Better than expected", "比预期好"),
    "same": Text("As expected", "符合预期"),
    "worse": Text("Worse than expected", "比预期差"),
}
OUTCOMES: dict[Outcome, Text] = {
    "yes": Text("Came true", "应验了"),
    "no": Text("Didn't", "没应验"),
    "unclear": Text("Unclear", "说不清"),
}
OUTCOME_WAS = {
    "yes": Text("came true", "应验了"),
    "no": Text("did not come true", "没有应验"),
    "unclear": Text("outcome unclear", "结果说不清"),
}
FORECAST = Text("Your expectation: {outcome}", "你的预期：{outcome}")
FOLLOWED = {
    True: Text("Followed the lesson", "照教训做了"),
    False: Text("Didn't follow it", "没照着做"),
}
CALLS = {
    True: Text("Good call at the time", "当时判断合理"),
    False: Text("Poor call at the time", "当时判断欠妥"),
}
BACK = Text("‹ Back", "‹ 返回")
SAVE = Text("Save", "保存")
EDIT = Text("Edit", "修改")
NO_LESSON = Text("No lesson", "没有教训")
REDO = Text("Redraft", "重新起草")
REDO_FAILED = Text(
    "The model gave me nothing usable, so this draft is in your own words.",
    "模型没有给出可用的内容，这份草稿用的是你的原话。",
)
SAVED = Text("✓ Saved", "✓ 已保存")
DROPPED = Text("No card. The entry stays searchable.", "不做卡片，记录仍然可以搜到。")
TYPE_FIELD = Text(
    "{label}: type the new text, or - to empty it.", "{label}：请输入新内容，输入 - 则清空。"
)
HOW_TO_EDIT = Text(
    "Reply with the field and its new text (“lesson: …”), or send /note {id} lesson: …",
    "回复要改的项目和新内容（“教训：…”），或发送 /note {id} 教训：…",
)
WHICH_FIELD = Text("Kept. Where on the card does it go?", "记下了。放在卡片的哪一项？")
ARCHIVE = Text("Archive", "归档")
UNARCHIVE = Text("Bring back", "恢复提醒")

REPEATS = Text(
    "This looks like a lesson you already have. That would make {n} times: {days}. "
    "Merging keeps the new wording.",
    "这条教训你好像已经有了。算上这次是第 {n} 次：{days}。合并后以新的说法为准。",
)
WHICH_STANDS = Text("Which stands?", "以哪张为准？")
THEY_DISAGREE = Text("They disagree", "两条相反")
THEN = Text("Then: {text}", "以前：{text}")
NOW = Text("Now: {text}", "现在：{text}")
TODAY = Text("today", "今天")
MERGE = Text("Merge", "合并")
KEEP_BOTH = Text("Keep both", "都保留")
NEW_STANDS = Text("New one stands", "以新的为准")
OLD_STANDS = Text("Old one stands", "以旧的为准")
MERGED = Text("One rule now, met {n} times: “{text}”", "已合成一条，共遇到 {n} 次：“{text}”")
WHEN_FOLLOWED = {
    True: Text(
        "Times you followed it: {n}. Went worse: {worse}.", "照做 {n} 次，其中 {worse} 次比预期差。"
    ),
    False: Text(
        "Times you didn't: {n}. Went worse: {worse}.", "没照做 {n} 次，其中 {worse} 次比预期差。"
    ),
}
KEPT_BOTH = Text("Both stay.", "两张都保留。")
ONE_STANDS = Text("“{text}” stands. The other is archived.", "以“{text}”为准，另一张已归档。")

STILL_TRUE = Text("Still worth keeping? From {day}:", "这张还值得留着吗？来自{day}：")
KEEP = Text("Keep", "保留")
KEPT = Text("✓ Kept", "✓ 已保留")
REWRITE = Text("Rewrite", "重写")
