"""The part of the owner's review that is about their agents."""

from journal_bot.texts import Text

ONE_LESSON = Text(
    "{name} · {n} conversations, one lesson",
    "{name} · {n} 段对话，一条教训",
    one="{name} · 1 conversation",
)
RECORDED = Text("{name} recorded this", "{name} 记下了这件事")
USER = Text("User: {text}", "用户：{text}")
AGENT = Text("Agent: {text}", "智能体：{text}")
DISLIKED = Text("The user rated it down.", "用户点了踩。")
CAUSE = Text("Cause: {cause} (“{quote}”)", "原因：{cause}（“{quote}”）")
CAUSES = {
    cause: Text(cause, chinese)
    for cause, chinese in {
        "missing knowledge": "缺少知识",
        "wrong retrieval": "检索有误",
        "misread instruction": "误解了要求",
        "made up": "编造",
        "not the agent's fault": "不是智能体的错",
    }.items()
}
FIELDS = {
    "scene": Text("When", "何时"),
    "action": Text("Do", "做法"),
    "unless": Text("Unless", "例外"),
    "answer": Text("Better answer", "更好的回答"),
}
WHAT_NEXT_TIME = Text(
    "What should it do next time? For example: “When a refund is late, look up the order first.”",
    "下次它该怎么做？比如：“退款迟迟不到时，先查订单。”",
)
WHICH_PART = Text("Which part?", "改哪一项？")
SEND_IT = Text("{label}: send the new text, or - for none.", "{label}：请发新的内容，发 - 则留空。")
NOTED = Text("Kept with it. Edit changes the lesson.", "已记在这条下面。要改教训，请点“修改”。")
REPEATS = Text("Lesson {id} is close to this: {text}", "教训 {id} 和这条很像：{text}")

SAVE = Text("Save", "保存")
EDIT = Text("Edit", "修改")
NO_LESSON = Text("No lesson", "没有教训")
SKIP = Text("Skip", "跳过")
SAME_LESSON = Text("Same lesson", "是同一条")
KEEP = Text("Keep", "保留")
RETIRE = Text("Retire", "停用")

SAVED = Text("Lesson {id} is now served to {name}.", "教训 {id} 现在会提供给 {name}。")
MERGED = Text("Counted with lesson {id}.", "已并入教训 {id}。")
DROPPED = Text("No lesson from that one.", "这条不留教训。")
SKIPPED = Text("Skipped until next time.", "先跳过，下次再说。")
RETIRED = Text("Lesson {id} is no longer served.", "教训 {id} 不再提供。")
DONE = Text("That is all from your agents.", "智能体的部分看完了。")

DOUBTS = {
    "harmed": Text(
        "{name} · lesson {id} was reported to harm more often than to help.",
        "{name} · 教训 {id} 收到的“有害”反馈多于“有帮助”。",
    ),
    "worse": Text(
        "{name} · like conversations fail more often since lesson {id}.",
        "{name} · 有了教训 {id} 之后，同类对话失败得更多了。",
    ),
    "idle": Text(
        "{name} · lesson {id} has not been served for a month.",
        "{name} · 教训 {id} 已经一个月没用上了。",
    ),
}
SPIKE = Text(
    "{name} is failing more often than usual. /review shows where.",
    "{name} 的失败比平时多。/review 可以查看。",
)
