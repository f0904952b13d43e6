"""A match's export."""

from roundkeeper.links import site_path
from roundkeeper.store.ports import EXPORT
from roundkeeper.usecases.exporting import export_match
from roundkeeper.web.call import Call
from roundkeeper.web.http import JSON, Response, redirect
from roundkeeper.web.lanes import Lane
from roundkeeper.web.routing import Route


def download(call: Call) -> Response:
    """Export everything public so far, for `roundkeeper verify`. A large export comes by a 303."""
    match = call.match
    body = export_match(call.services, match)
    if body is None:
        return redirect(site_path(match.id, EXPORT))
    name = f"{match.setup.game}-{match.id}.json"
    return Response(200, body, JSON, {"content-disposition": f'attachment; filename="{name}"'})


ROUTES = [Route("GET", "/api/matches/{match}/export", download, lane=Lane.PUBLIC_PAGES)]
