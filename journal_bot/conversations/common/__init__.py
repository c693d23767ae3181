"""What either bot can do: browse, recall, amend, change settings."""

from journal_bot.conversations.common import (
    amending,
    browsing,
    exporting,
    forgetting,
    importing,
    insights,
    people,
    preferences,
    recalling,
    sending,
)

routes = (
    amending.routes
    | browsing.routes
    | exporting.routes
    | forgetting.routes
    | importing.routes
    | insights.routes
    | people.routes
    | preferences.routes
    | recalling.routes
    | sending.routes
)
