"""What either bot can do: browse, recall, amend, change settings."""

from journal_bot.conversations.common import (
    amending,
    browsing,
    people,
    preferences,
    recalling,
    sending,
)

routes = (
    amending.routes
    | browsing.routes
    | people.routes
    | preferences.routes
    | recalling.routes
    | sending.routes
)
