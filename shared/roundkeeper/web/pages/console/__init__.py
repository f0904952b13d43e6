"""The master's console. Each module is one of its pages, with the actions that its forms send."""

from roundkeeper.web.pages.console import (
    ending,
    forum,
    front,
    game,
    inbox,
    inbox_row,
    links,
    people,
    prose,
    proxy,
    thread,
    timing,
)

ROUTES = [
    route
    for module in (front, timing, people, links, proxy, game, prose, forum, ending, thread, inbox, inbox_row)
    for route in module.SECTION.routes()
]
