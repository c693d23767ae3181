"""The one exception that users see."""


class JournalError(Exception):
    """Something the user can mend. Its message is shown as it is, with no traceback."""
