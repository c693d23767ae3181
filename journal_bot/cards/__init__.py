"""From an entry and its answers to a card, and the card's life afterwards."""
