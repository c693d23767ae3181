"""What either bot can do: browse, recall, amend, change settings."""

from journal_bot.conversations.common import (
    amending,
    browsing,
    forgetting,
    insights,
    people,
    preferences,
    recalling,
    sending,
    transfer,
)

routes = (
    amending.routes
    | browsing.routes
    | forgetting.routes
    | insights.routes
    | people.routes
    | preferences.routes
    | recalling.routes
    | sending.routes
    | transfer.routes
)
