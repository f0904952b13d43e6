"""A player's one link: it leads to their form while they have a match, and else shows their season."""

from roundkeeper.links import private_path
from roundkeeper.matches import tokens
from roundkeeper.refusal import Refused
from roundkeeper.seasons import access, standings
from roundkeeper.seasons.results import careers
from roundkeeper.usecases import seasons
from roundkeeper.web.call import Call
from roundkeeper.web.http import Response, redirect
from roundkeeper.web.pages.season.common import season_page
from roundkeeper.web.routing import Route


def _form(call: Call, team: int | None) -> str | None:
    """The address of their form. The match is asked, since the season hears of it a moment later."""
    played = call.season.current_match(team)
    stored = call.services.matches.load(played.id) if played else None
    if not (played and stored and (match := stored.match) and match.season):
        return None
    member, holder = access.member_of(call.season, call.caller), tokens.identify(match, call.caller.token)
    unheard = [change for change in match.season.changes if change.seq > played.version]
    if holder is None and any(member.id in (change.member, change.old_member) for change in unheard):
        raise Refused("bad_token")
    is_playing = holder and holder.role == "player" and not match.over
    return private_path(match, "player", call.caller.token) if is_playing else None


def show(call: Call) -> Response:
    season = call.season
    member = access.member_of(season, call.caller)
    form = _form(call, member.team)
    if form and "stay" not in call.request.query:
        return redirect(call.keeping_language(form))
    own = [one for one in season.fixtures if member.team in one.known_teams]
    return season_page(
        call,
        "player",
        member=member,
        form=form,
        upcoming=next((one for one in own if one.match and not one.outcome), None)
        or next((one for one in own if not one.outcome), None),
        past=[one for one in own if one.outcome],
        line=next((line for line in standings.table(season) if line.team == member.team), None),
        career=careers(season, seasons.results(call.services, season)).get(member.id),
    )


ROUTES = [Route("GET", "/s/{season}/{token}", show, ("player",))]
