"""What either bot can do: browse, recall, amend, change settings."""
