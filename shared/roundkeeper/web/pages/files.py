"""Style sheets and scripts."""

from roundkeeper.refusal import Refused
from roundkeeper.reports import assets
from roundkeeper.web.call import Call
from roundkeeper.web.http import Response
from roundkeeper.web.lanes import Lane
from roundkeeper.web.routing import Route


def static(call: Call) -> Response:
    """Serve a static file. A request for an older version gets today's file, cached only briefly."""
    asset = assets.find(call.params["file"], call.params.get("game", ""))
    if asset is None:
        raise Refused("not_found")
    is_current = call.request.query.get("v") == asset.version
    keep = "public, max-age=31536000, immutable" if is_current else "public, max-age=300"
    return Response(200, asset.content, asset.content_type, {"cache-control": keep})


ROUTES = [Route("GET", path, static, lane=Lane.FILES) for path in ("/static/{file}", "/static/{game}/{file}")]
