"""Stand-ins for Telegram and the chat model, and ways to drive the product as a user would."""
