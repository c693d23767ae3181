"""Import and export.

An import goes source → format → items → contents → journal, and only the last step writes.
"""

# Under the data directory, for files on their way. Forgetting an entry clears it.
OUTGOING = "outgoing"
