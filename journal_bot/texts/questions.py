"""The guided review's questions, by what is missing and how it turned out."""

from journal_bot.texts import Text

EXPECTATION = [
    Text(
        "The result isn't in yet. What do you expect to happen, and how sure are you, in percent?",
        "结果还没出来。你预期会怎样？有几成把握？",
    ),
    Text(
        "Before you know the result: what would you see if this works, and how likely is that, "
        "in percent?",
        "趁还不知道结果：如果成了，你会看到什么？可能性有几成？",
    ),
]
GROUNDS = [
    Text(
        "The result isn't in yet. Why not the other option, and what would make you stop?",
        "结果还没出来。为什么没选另一个方案？出现什么情况你会叫停？",
    ),
    Text(
        "Before you know the result: what was the best alternative, and what sign would make "
        "you switch to it?",
        "趁还不知道结果：最好的备选方案是什么？看到什么迹象你会改选它？",
    ),
    Text(
        "Suppose this goes wrong. What is the likeliest reason, and at what point would you stop?",
        "假如这件事搞砸了，最可能是什么原因？到什么程度你会停手？",
    ),
]
OUTCOME = [
    Text("What happened, next to what you expected?", "和预期相比，实际结果怎么样？"),
    Text(
        "What actually happened? Give numbers if you have any.",
        "实际结果如何？有数字的话写上数字。",
    ),
    Text(
        "How did it turn out, and how far from what you expected?", "后来结果怎么样？和预期差多少？"
    ),
]
OUTCOME_AND_EXPECTATION = [
    Text("What happened, and what had you expected?", "结果怎么样？你原本预期的是什么？"),
    Text("How did it turn out, and what had you hoped for?", "后来结果如何？你原本希望怎样？"),
]
CHOICE_AND_OUTCOME = [
    Text("What did you do in the end, and how did it go?", "最后你怎么定的？结果怎么样？")
]
HINDSIGHT = [
    Text("Before you knew that, what had you expected?", "知道结果之前，你原本预期的是什么？"),
]
MISTAKE = [
    Text(
        "What could you have known beforehand? And next time?",
        "有什么是事先就能知道的？下次怎么做？",
    ),
    Text(
        "Which assumption turned out wrong? And what will you check first next time?",
        "哪个假设错了？下次你会先核实什么？",
    ),
    Text(
        "What did you overlook when you chose this? And what will you do next time?",
        "做决定时你漏看了什么？下次怎么做？",
    ),
]
LESSON = [
    Text(
        "What do you know now that you didn't when you chose? And next time?",
        "现在你知道了哪些当时不知道的事？下次怎么做？",
    ),
    Text(
        "What mattered most in how it turned out? And what will you do next time?",
        "对结果影响最大的是什么？下次怎么做？",
    ),
    Text(
        "What would you tell a friend facing the same choice? And what will you do next time?",
        "朋友遇到同样的选择，你会提醒什么？下次你自己怎么做？",
    ),
]
ACTION = [
    Text(
        "Next time, at what moment will that matter, and what will you do then?",
        "下次在什么时候会用上这一点？到时具体怎么做？",
    ),
]
REASON = [
    Text(
        "What did this show you, that makes that the right move?",
        "这件事让你看清了什么，才打算这么做？",
    ),
]
AND_NEXT_TIME = Text("{question} And next time?", "{question}下次怎么做？")
CONFIDENCE = [
    Text(
        "The result isn't in yet. How sure are you, in percent, and what would make you stop?",
        "结果还没出来。你有几成把握？出现什么情况你会叫停？",
    ),
]
