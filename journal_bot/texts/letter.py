"""The monthly letter, and the user's record."""

from journal_bot.texts import Text

OPENING = Text(
    "{first} to {last}: {n} decisions, {cards} of them reviewed.",
    "{first}到{last}：做了 {n} 个决定，其中 {cards} 个已复盘。",
    one="{first} to {last}: 1 decision, {cards} reviewed.",
)
FORECASTS = Text(
    "Of {n} forecasts with a result, {true} came true. You were {sure} sure on average.",
    "{n} 个预测有了结果，{true} 个应验。你平均有 {sure} 的把握。",
    one="One forecast has a result: you were {sure} sure, and {true} of 1 came true.",
)
FORECASTS_OPEN = Text(
    "{n} forecasts have no result yet.",
    "{n} 个预测还没有结果。",
    one="1 forecast has no result yet.",
)
RULE = Text("What came up most, {n} times: “{text}”", "最常遇到的一条（{n} 次）：“{text}”")
PATTERN = Text(
    "What came up most, {n} times: {name}. Your latest lesson on it: “{text}”",
    "最常遇到的是{name}（{n} 次）。最近的一条教训：“{text}”",
)
LESSON = Text("The latest lesson: “{text}”", "最近的一条教训：“{text}”")
YOUR_FORECASTS = Text(
    "Your record on {area}: {sure} sure on average, and right {true} times in {n}.",
    "你在{area}方面：平均有 {sure} 的把握，{n} 次里对了 {true} 次。",
)
YOUR_RESULTS = Text(
    "Your record on {area}: {worse} of {n} decisions went worse than you expected.",
    "你在{area}方面：{n} 个决定里有 {worse} 个比预期差。",
)
