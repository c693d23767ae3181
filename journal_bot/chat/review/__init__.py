"""The reviewer: it replays the week, asks, and drafts a card for each decision.

`flow` moves a review from step to step. `typed` passes what the user types to `answers`, `edits`
or `strays`. `choices`, `drafts` and `upkeep` take what they tap. `due` asks between reviews.
"""

from journal_bot.chat.review import answers, choices, drafts, due, edits, flow, strays, upkeep

routes = (
    answers.routes
    | choices.routes
    | drafts.routes
    | due.routes
    | edits.routes
    | flow.routes
    | strays.routes
    | upkeep.routes
)
