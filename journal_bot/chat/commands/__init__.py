"""What either bot can do: browse, recall, amend, change settings."""

from journal_bot.chat import delivery
from journal_bot.chat.commands import amend as amending
from journal_bot.chat.commands import browse as browsing
from journal_bot.chat.commands import export, forget, imports, insights, people, preferences
from journal_bot.chat.commands import recall as recalling

routes = (
    amending.routes
    | browsing.routes
    | export.routes
    | forget.routes
    | imports.routes
    | insights.routes
    | people.routes
    | preferences.routes
    | recalling.routes
    | delivery.routes
)
