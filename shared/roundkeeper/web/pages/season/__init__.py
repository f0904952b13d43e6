"""A season's pages: the public's, a player's own, the director's, and setting one up."""

from roundkeeper.web.pages.season import director, player, public, setup

ROUTES = [*public.ROUTES, *player.ROUTES, *director.ROUTES, *setup.ROUTES]
