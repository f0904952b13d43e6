"""The master's console. Each module is one of its pages, with the actions that its forms send."""

from roundkeeper.web.pages.console import (
    ending,
    following,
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

_PAGES = (
    front,
    timing,
    people,
    links,
    proxy,
    game,
    prose,
    forum,
    ending,
    thread,
    inbox,
    inbox_row,
    following,
)
ROUTES = [route for module in _PAGES for route in module.SECTION.routes()]
