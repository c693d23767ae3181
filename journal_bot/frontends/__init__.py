"""The ways in: Telegram, the terminal, MCP and the command line. They only translate."""
