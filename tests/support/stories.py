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
