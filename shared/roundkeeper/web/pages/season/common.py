"""What a season's private pages share."""

from typing import Any

from roundkeeper.links import season_link
from roundkeeper.reports.season_wording import SeasonWording
from roundkeeper.seasons.model import Member, Season
from roundkeeper.usecases import seasons
from roundkeeper.web.call import Call
from roundkeeper.web.http import Response
from roundkeeper.web.pages.forms import form_page
from roundkeeper.web.pages.letters import Letter
from roundkeeper.web.pages.setup import rosters


def wording(call: Call, season: Season | None = None) -> SeasonWording:
    return SeasonWording(season or call.season, call.services.settings.site_url, call.words.language)


def season_page(call: Call, name: str, status: int = 200, /, **values: Any) -> Response:
    """Render a season's page. Its template also gets `season`, `s` (the wording) and the caller's `home`."""
    season, caller = call.season, call.caller
    home = season_link(season.id, caller.token, is_master=caller.role != "player")
    shared = {"season": season, "s": wording(call), "home": home, "token": caller.token}
    return form_page(call, f"pages/season/{name}.html", status, **shared | values)


def as_row(member: Member) -> rosters.Member:
    """A person of the season as a row of a roster's form."""
    marks = {"captain": member.captain, "bot": member.bot, "reserve": member.is_reserve}
    own = {mark for mark, has in marks.items() if has}
    return rosters.Member(member.nick, member.role, own, names=member.names)


def new_letters(call: Call, season: Season) -> list[Letter]:
    """The links that the request has issued, each within a message in the season's own language."""
    told = SeasonWording(season, call.services.settings.site_url)
    people = [*season.masters, *sorted(season.people, key=lambda one: (one.team is None, one.team))]
    links = ((one, seasons.issued(call.services, season, call.attempt, one)) for one in people)
    return [_letter(call, told, one, issued.link) for one, issued in links if issued]


def _letter(call: Call, told: SeasonWording, member: Member, link: str) -> Letter:
    season, w = told.season, told.w
    if member is season.masters[0]:
        return Letter("own", link, link, call.words("director.own_link"))
    if any(member is master for master in season.masters):
        return Letter(
            "co_master", link, w("director.letter_co_master", title=told.setup.title, link=link), member.nick
        )
    team = season.name(member.team)
    place = [w("console.letter_team", team=team)] if team else []
    place += [w("season.reserve")] if member.is_reserve else [w(f"role.{member.role}")] if member.role else []
    hello = w("director.letter_hello", nick=member.nick, title=told.setup.title, place=", ".join(place))
    lines = [hello, w("director.letter_link"), link, w("console.letter_private")]
    return Letter("player", link, "\n".join(lines), member.nick, ", ".join(place))
