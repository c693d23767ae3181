"""The one exception that users see."""


class JournalError(Exception):
    """Something the user can fix. Its message is shown as it is, with no traceback."""
