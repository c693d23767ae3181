"""The terminal chat, and the demo that plays in it."""
