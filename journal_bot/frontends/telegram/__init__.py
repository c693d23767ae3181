"""The Telegram front end: two bots, long polling. It only translates."""
