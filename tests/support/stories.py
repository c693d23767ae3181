"""Entries and answers that many tests start from."""

MOVER = (
    "Took the cheaper mover, $400 instead of $650, expect to be done by noon.",
    "They came at 3pm and charged $180 more for the stairs",
    "A phone quote isn't a price. Get stairs and start time in writing first",
)

MOVER_AGAIN = "Booking a cheap mover for the office, they gave me a quote on the phone"


SECOND = (
    "Booked the cheapest van for the office move",
    "They added $90 for the lift",
    "A quote on the phone isn't a price. Get the stairs and start time in writing",
)

# What a capable model might write for MOVER.
QUESTIONS = [
    {"question": "What did the mover actually cost in the end?"},
    {"question": "What would have had to be true for the cheaper mover to finish by noon?"},
]
DRAFT = {
    "scene": "Choosing a mover",
    "decision_quote": "Took the cheaper mover, $400 instead of $650",
    "decision": "Took the cheaper mover: $400 instead of $650",
    "expected_quote": "expect to be done by noon",
    "expected": "To be done by noon",
    "actual_quote": "came at 3pm and charged $180 more for the stairs",
    "actual": "The movers came at 3pm and charged $180 more for the stairs",
    "gap": "$580 instead of $400, 45% more",
    "worth_keeping": True,
    "pattern": "Hidden costs",
    "insight": "The lowest price is often the least complete",
    "lesson": "A phone quote isn't a price",
    "action": "Before booking a mover, get stairs and start time in writing",
    "unless": None,
    "situations": ["Hiring a caterer for the wedding from a rough verbal estimate"],
}


def to_the_draft(diary, entry=MOVER[0], result=MOVER[1], lesson=MOVER[2]):
    diary.write(entry)
    diary.answer("/review")
    diary.answer(result)
    return diary.answer(lesson)
