"""Agents' lessons over HTTP. Imported only when JOURNAL_HTTP_PORT is set."""
