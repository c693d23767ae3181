"""Recording, browsing and recalling."""

from journal_bot.texts import Text

NOTED = Text("Noted", "记下了")
REVISED = Text("Revised", "已修改")
CORRECTED = Text("Corrected", "已更正")
ADDED_TO = Text("Added to “{title}”", "已补充到“{title}”")
DECIDED_ON = Text("decided {day}", "{day}决定")
WILL_ASK = Text("I'll ask on {day}", "{day}问你结果")
FORECAST_STANDS = Text("your first {percent} is what gets scored", "计分仍按最初的 {percent}")
FORWARDED = Text("from {origin}", "转自 {origin}")
UNDO = Text("Undo", "撤销")
ADD_TO_PREVIOUS = Text("Add to previous", "并入上一条")
CHANGE = Text("Change", "修改")
HOW_TO_CORRECT = Text(
    "Tap, or reply with what is right (“80%”, “check in 3 weeks”, “decided yesterday”), "
    "or send /note {id} 80%",
    "点一下，或回复正确的内容（“八成”、“三周后回顾”、“昨天决定的”），或发送 /note {id} 八成",
)
NO_DATE = Text("No date", "不设日期")
NO_CONFIDENCE = Text("No confidence", "不设把握")
NOTED_AS_A_NOTE = Text("Noted, but not as a decision", "记下了，不过没算作决定")
KEPT_AS_NOTE = Text("Kept as a note", "记成便条了")
A_NEW_ENTRY = Text("A new entry", "是新记录")
IT_IS_A_DECISION = Text("It's a decision", "这是个决定")
NOTE_WHAT = Text(
    "Say what to add: /note 12 it worked. With no number it goes to your last entry.",
    "请写上要补充的内容：/note 12 成了。不写编号就补到上一条。",
)
NO_SUCH_ENTRY = Text(
    "You have no entry {id}. /entries lists them.", "没有记录 {id}。/entries 可查看。"
)

NEWS_BY_ITSELF = Text(
    "Noted. I have no earlier decision for it, so I'll ask about it in the review.",
    "记下了。没找到对应的决定，复盘时再问你。",
)
NEWS_OF_WHICH = Text(
    "Kept as news. Which decision is it about?", "记下了这个结果。说的是哪个决定？"
)
NOT_ABOUT_THAT = Text("Not about that", "不是这件事")
RESULT_OF = Text("news of #{id}", "#{id} 的结果")
YOU_EXPECTED = Text("You expected: “{text}”", "你当时的预期：“{text}”")
YOU_WERE_SURE = Text("You were {percent} sure.", "你当时有 {percent} 的把握。")
YOU_WERE_SURE_OF = Text("You were {percent} sure: “{text}”", "你当时有 {percent} 的把握：“{text}”")

STILL_DECIDING = Text("Kept as still undecided.", "记下了，还没定。")
THINK_IT_THROUGH = Text("Think it through", "帮我理一理")
ABOUT = Text("About “{title}”:", "关于“{title}”：")
THE_OTHER_OPTION = Text(
    "What is the best other option, and what does it have going for it?",
    "另一个最好的选择是什么？它好在哪？",
)
IF_IT_FAILED = Text(
    "Say it is six months on, and this has failed. Why, and what sign would make you stop?",
    "假设半年后这事没成。原因是什么？看到什么迹象你就该停？",
)
STOP_RULE = Text("Your stop rule: “{text}”", "你的止损线：“{text}”")
WHAT_DO_YOU_CHOOSE = Text(
    "Tell me what you choose, and tap how sure you are.", "告诉我你选哪个，再点一下有几成把握。"
)

DECIDED_BETWEEN = Text(
    "{first} to {last}: {n} decisions.",
    "{first}到{last}：{n} 个决定。",
    one="{first} to {last}: 1 decision.",
)
NOTHING_BETWEEN = Text("No decisions from {first} to {last}.", "{first}到{last}没有记过决定。")
AND_MORE = Text("… and {n} more", "……还有 {n} 条")

FILE_KINDS = {
    "voice": Text("(voice note)", "（语音）"),
    "photo": Text("(photo)", "（照片）"),
    "document": Text("(file)", "（文件）"),
}
HEARD = Text("I heard: “{text}”", "我听到的是：“{text}”")
HEARD_NOTHING = Text(
    "I couldn't make out that voice note. It is kept, and the review will play it back.",
    "这条语音没能转成文字。语音已保存，复盘时会放给你听。",
)
NO_TRANSCRIPTION = Text(
    "The voice note is kept, and the review will play it back. To have it written out too, "
    "install journal-bot with its “voice” extra, or set JOURNAL_TRANSCRIPTION_URL.",
    "语音已保存，复盘时会放给你听。想同时转成文字，请安装 journal-bot 的 voice 扩展，"
    "或设置 JOURNAL_TRANSCRIPTION_URL。",
)
NOT_DOWNLOADED = Text(
    "Telegram would not give me that file, so it is not kept. Please send it again.",
    "没能从 Telegram 取到这个文件，所以没有保存。请再发一次。",
)

RESEMBLES = Text("This resembles {day}, “{title}”.", "这和{day}的“{title}”很像。")
ORDINAL_TIMES = {
    3: Text("Third time.", "第三次了。"),
    4: Text("Fourth time.", "第四次了。"),
    5: Text("Fifth time.", "第五次了。"),
}
NTH_TIME = Text("That makes {n} times.", "第 {n} 次了。")
IT_ENDED = Text("What happened: {actual}", "当时的结果：{actual}")
YOU_LEARNED = Text("You learned: {lesson}", "当时的教训：{lesson}")
YOU_PLANNED = Text("You planned to: {action}", "当时的打算：{action}")
UNLESS = Text("Unless: {unless}", "例外：{unless}")
TIMES = Text("You have met this {n} times.", "这件事你已经遇到 {n} 次。")
HELPFUL = Text("Helpful", "有帮助")
NOT_RELEVANT = Text("Not relevant", "不相关")
VOTED_HELPFUL = Text("✓ Helpful", "✓ 有帮助")
VOTED_NOT_RELEVANT = Text(
    "Not relevant: I won't show it for this again.", "不相关：这类事不会再提这张卡片。"
)
RECALL_WHAT = Text(
    "Give me a topic, a plan or a #tag: /recall hiring a friend",
    "请写上话题、计划或 #标签：/recall 招朋友进团队",
)
NOTHING_FITS = Text("Nothing in your journal fits that.", "日记里没有相关的内容。")
NOTHING_FITS_WELL = Text(
    "Nothing in your journal fits that well. The nearest:", "日记里没有很贴切的内容。最接近的是："
)
NO_CARD_ANSWERS = Text(
    "None of your cards answers that. The nearest:", "没有卡片能回答这个问题。最接近的是："
)
RECORD_PLAN = Text("Record this as a decision", "记为一个决定")
BY_KEYWORD = Text(
    "For now I search by keyword only: the model that searches by meaning is not available.",
    "目前只按关键词搜索：语义搜索模型暂时不可用。",
)

ENTRIES = Text("Entries {first}–{last} of {n}", "记录 {first}–{last}，共 {n} 条")
CARDS = Text("Cards {first}–{last} of {n}", "卡片 {first}–{last}，共 {n} 张")
NO_ENTRIES = Text(
    "No entries yet. Write down a decision to start.", "还没有记录。写下一个决定就可以开始。"
)
NO_CARDS = Text("No cards yet. They come out of a /review.", "还没有卡片。/review 复盘之后就有了。")
NEWER = Text("‹ Newer", "‹ 较新")
OLDER = Text("Older ›", "较早 ›")
ENTRY_HEADING = Text("Entry {id} · {day}", "记录 {id} · {day}")
DUE_ON = Text("due {day}", "{day}到期")
STATES = {
    "parked": Text("parked", "已搁置"),
    "note": Text("not a decision", "不是决定"),
    "question": Text("a question", "提问"),
    "draft": Text("draft", "草稿"),
    "archived": Text("archived", "已归档"),
    "merged": Text("merged", "已合并"),
    "agent": Text("by your AI tool", "来自你的 AI 工具"),
}
SHOW_CARD = Text("Card", "卡片")
SHOW_ENTRY = Text("Entry", "原记录")
REOPEN = Text("Review it", "放回复盘")
REOPENED = Text("It will be in your next review.", "下次复盘会包含这一条。")
FORGET = Text("Forget", "删除")
HISTORY = Text("History", "历史版本")
NO_HISTORY = Text("It has never been changed.", "没有修改过。")
UNTIL = Text("Until {day}:", "{day}之前：")
RESTORE = Text("Restore", "恢复")
