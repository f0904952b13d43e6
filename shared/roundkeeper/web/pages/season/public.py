"""A season's public files that the site does not hold: seconds new, or in the other language."""

from roundkeeper.links import season_folder
from roundkeeper.refusal import Refused
from roundkeeper.reports import season_site
from roundkeeper.store.ports import CACHE_CONTROL, Page
from roundkeeper.usecases import seasons
from roundkeeper.web.call import Call
from roundkeeper.web.http import Response
from roundkeeper.web.routing import Route
from roundkeeper.words import LANGUAGES


def unpublished(call: Call) -> Response:
    name, language = call.params["file"], call.params.get("language")
    # A picture is costly to make, and the pages of either language show the published one.
    if name not in season_site.NAMES or (
        language and (language not in LANGUAGES or name == season_site.PICTURE)
    ):
        raise Refused("not_found")
    results = seasons.results(call.services, call.season)
    pages = season_site.Pages(call.season, results, call.services.settings, call.asked_language)
    made = Page(name, pages.make(name))
    return Response(
        200, made.content, made.content_type, {"cache-control": CACHE_CONTROL} if language else {}
    )


ROUTES = [
    Route("GET", f"/m/{season_folder('{season}')}/{rest}", unpublished)
    for rest in ("{file}", "{language}/{file}")
]
