"""The reviewer: it replays the week, asks, and drafts a card for each decision.

`flow` moves a review from step to step. `answers` takes what the user types, and `choices`,
`drafts` and `upkeep` what they tap. `due` asks about results between reviews.
"""

from journal_bot.conversations.reviewer import answers, choices, drafts, due, flow, upkeep

routes = answers.routes | choices.routes | drafts.routes | due.routes | flow.routes | upkeep.routes
