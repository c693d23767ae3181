"""An agent is one more journal, which learns from its logs and which the owner reviews.

`logs` reads conversations, `reactions` scores them, `topics` groups the failures, and `critic`
drafts a lesson for each group; `learn` runs those in order, and `watch` runs it on a timer.
`lessons` serves what was approved, and `effect` says whether it helped.
"""
