"""A season's pages: the public's, a player's own, the director's, and setting one up."""

from roundkeeper.web.pages.season import director, fixture, player, public, settings, setup, team

ROUTES = [
    route for page in (public, player, director, fixture, team, settings, setup) for route in page.ROUTES
]
