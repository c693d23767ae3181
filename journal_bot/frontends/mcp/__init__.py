"""The MCP server, for AI tools."""
