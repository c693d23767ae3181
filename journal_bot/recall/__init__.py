"""Finding entries, and choosing the lesson to bring back."""
