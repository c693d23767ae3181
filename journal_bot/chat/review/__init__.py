"""The reviewer: it replays the week, asks, and drafts a card for each decision.

`flow` is the whole conversation. Its stages are `opening`, `questions` (with `detours`, the ways
to leave an entry), `draft` (with `edits`), `repeats`, `closing` and `agents`. `due` asks between
reviews, and `strays` keeps what fits no stage. The state is a `journal.sitting.Sitting`.
"""
