"""A decision journal: record, review, keep a card, recall the lesson."""
