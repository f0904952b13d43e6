"""A match's public pages that the site does not hold, made when they are asked for.

These are pages that are seconds new, those of practice matches, and all pages in the language that is not
the match's. The last have a folder of their own, so that their links stay in it and CloudFront, which
ignores the query, tells them apart.
The board's picture is always served from here, so that no post has to draw it.
"""

import re

from roundkeeper import limits
from roundkeeper.matches.tokens import ANYONE, Role
from roundkeeper.refusal import Refused
from roundkeeper.reports import bbcode, site
from roundkeeper.reports.board import PICTURE
from roundkeeper.reports.parts import in_parts
from roundkeeper.reports.phase_view import PhaseView
from roundkeeper.reports.wording import Wording
from roundkeeper.store.ports import CACHE_CONTROL, Page
from roundkeeper.usecases import board
from roundkeeper.web.call import Call
from roundkeeper.web.http import Response, redirect
from roundkeeper.web.routing import Route
from roundkeeper.words import LANGUAGES

_PART = re.compile(r"rounds/([^.]+)\.part-([1-9][0-9]{0,3})\.txt")


def unpublished(call: Call) -> Response:
    report, language = call.params.get("report", ""), call.params.get("language")
    name = f"rounds/{report}" if report else call.params["file"]
    # An image is costly to make, and the pages of either language show the published one.
    if language and (language not in LANGUAGES or name.endswith(".png")):
        raise Refused("not_found")
    log_view = call.log_view(ANYONE)
    if (part := _PART.fullmatch(name)) and part[1] in call.match.resolved:
        made = Page(name, _part(log_view.phase_view(part[1]), int(part[2])))
    elif name in site.names(call.match):
        made = Page(name, board.site_pages(call.services, log_view).make(name))
    elif name == PICTURE:
        made = Page(name, board.picture(call.services, call.match))
    else:
        return _not_a_page(log_view.wording, report)
    if len(made.content) > limits.ANSWER_BYTES:
        raise Refused("not_found", "report")
    is_shared = (language or name == PICTURE) and "token" not in call.params
    return Response(
        200, made.content, made.content_type, {"cache-control": CACHE_CONTROL} if is_shared else {}
    )


def _part(phase_view: PhaseView, number: int) -> str:
    """One part of a long report. The site holds none: hiding a description may change their number."""
    parts = in_parts(bbcode.report(phase_view))
    if number > len(parts):
        raise Refused("not_found")
    return parts[number - 1]


def _not_a_page(wording: Wording, report: str) -> Response:
    """Redirect `N.next` to what follows round N, which is not known when its page is written."""
    match = wording.match
    phase, _, ending = report.partition(".")
    if ending != "next" or phase not in match.resolved:
        raise Refused("not_found", "report" if phase in match.unresolved else None)
    later = match.resolved[match.resolved.index(phase) + 1 :]
    return redirect(wording.path(f"rounds/{later[0]}.html" if later else site.INDEX))


def routes(folder: str, who: Role = "anyone") -> list[Route]:
    return [Route("GET", f"{folder}/{name}", unpublished, (who,)) for name in ("{file}", "rounds/{report}")]


ROUTES = [*routes("/m/{match}"), *routes("/m/{match}/{language}")]
