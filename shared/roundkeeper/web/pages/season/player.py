"""A player's one link: it leads to their form while they have a match, and else shows their season."""

from roundkeeper.links import private_path
from roundkeeper.matches import tokens
from roundkeeper.matches.model import Match
from roundkeeper.refusal import Refused
from roundkeeper.seasons import access, standings
from roundkeeper.seasons.model import Member
from roundkeeper.seasons.results import careers
from roundkeeper.usecases import seasons
from roundkeeper.web.call import Call
from roundkeeper.web.http import Response, redirect
from roundkeeper.web.pages.season.common import season_page
from roundkeeper.web.routing import Route


def _is_in_line_up(match: Match, member: Member) -> bool:
    return any(one.member == member.id for one in (*match.seats, *match.picked))


def _current_match(call: Call, member: Member) -> Match | None:
    """Their team's match, or for a reserve of no team one that has lined them up.

    The match itself is asked, since the season hears of it a moment later.
    """
    for played in (one.match for one in call.season.fixtures if one.match and not one.match.is_over):
        stored = call.services.matches.load(played.id) if member.team in (None, *played.teams) else None
        if not (stored and (match := stored.match) and match.season):
            continue
        unheard = [change for change in match.season.changes if change.seq > played.version]
        is_changed = any(member.id in (change.member, change.old_member) for change in unheard)
        if is_changed and tokens.identify(match, call.caller.token) is None:
            raise Refused("bad_token")
        if not match.over and (member.team is not None or _is_in_line_up(match, member)):
            return match
    return None


def show(call: Call) -> Response:
    season = call.season
    member = access.member_of(season, call.caller)
    match = _current_match(call, member)
    holder = tokens.identify(match, call.caller.token) if match else None
    has_seat = holder is not None and holder.role == "player"
    form = private_path(match, "player", call.caller.token) if match and has_seat else None
    if form and "stay" not in call.request.query:
        return redirect(call.keeping_language(form))
    own = [one for one in season.fixtures if member.team in one.known_teams]
    return season_page(
        call,
        "player",
        member=member,
        form=form,
        has_match=match is not None,
        is_benched=match and not _is_in_line_up(match, member),
        upcoming=(match and season.fixture_of(match.id))
        or next((one for one in own if one.match and not one.outcome), None)
        or next((one for one in own if not one.outcome), None),
        past=[one for one in own if one.outcome],
        line=next((line for line in standings.table(season) if line.team == member.team), None),
        career=careers(season, seasons.results(call.services, season)).get(member.id),
    )


ROUTES = [Route("GET", "/s/{season}/{token}", show, ("player",))]
