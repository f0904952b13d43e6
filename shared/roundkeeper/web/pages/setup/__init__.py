"""Setting a match up: by an organiser's link, or from a finished match."""

from roundkeeper.web.pages.setup import creating, next_match
from roundkeeper.web.routing import Route

ROUTES = [
    Route("GET", "/new/{token}", creating.show_to_organiser, ("host",)),
    Route("POST", "/new/{token}", creating.create, ("host",)),
    Route("GET", "/c/{match}/{token}/next", next_match.show, ("master",)),
    Route("POST", "/c/{match}/{token}/next", next_match.send, ("master",)),
]
