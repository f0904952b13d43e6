"""An open page asks every few seconds whether there is anything new. Mostly there is not."""

from roundkeeper.web.call import Call
from roundkeeper.web.http import Response


def poll_tag(call: Call, team: str) -> str:
    """What a page sends back as `?live=`: its team's news tag, and the deadline if that is still ahead."""
    deadline = call.match.deadline
    until = int(deadline) if deadline and deadline > call.arrival else ""
    return f"{call.match.news_tag(team)}.{until}"


def nothing_new(call: Call) -> Response | None:
    """Answer 204 to a poll whose tag is current. Only the team's pages hold it, so no token is checked."""
    tag, dot, until = call.request.query.get("live", "")[:40].partition(".")
    is_current = dot and (not until or (until.isdecimal() and call.arrival < int(until)))
    if is_current and call.services.matches.has_no_news(call.params["match"].lower(), tag):
        return Response(204)
    return None
