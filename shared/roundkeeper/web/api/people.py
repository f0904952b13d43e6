"""Joining and leaving. A new private link is shown once; only a repeat of the request shows it again."""

from pydantic import Field

from roundkeeper.changes import Done
from roundkeeper.matches import lobby, people
from roundkeeper.reports import bbcode
from roundkeeper.reports.wording import Wording
from roundkeeper.usecases import rulings
from roundkeeper.usecases.issuing import new_link
from roundkeeper.web.api.answers import Receipt, receipt, receipt_fields
from roundkeeper.web.call import Call
from roundkeeper.web.lanes import Lane
from roundkeeper.web.routing import Route


class NewLink(Receipt):
    """A new private link. A bot has no token and no link."""

    nick: str | None
    token: str | None
    link: str | None
    call: str = Field("", description="With an invitation: the call for players, in BBCode.")


def _answer(call: Call, done: Done) -> NewLink:
    assert done.entry
    issued = new_link(call.services, done)
    token, link = (issued.token, issued.link) if issued else (None, None)
    answer = NewLink(**receipt_fields(done), nick=done.entry.nick, token=token, link=link)
    if link and done.entry.traits.issues == "guest":
        answer.call = bbcode.call(Wording(done.match, call.services.settings.site_url), link)
    return answer


def sign_up(call: Call) -> NewLink:
    """Sign up, with the invitation as the token. After the start that is as a reserve."""
    newcomer = lobby.Newcomer(**call.body(lobby.SignUp).plain())
    return _answer(call, call.run(rulings.join, newcomer))


def add_player(call: Call) -> NewLink:
    """Add a player or a bot. After the start that is as a reserve."""
    newcomer = call.body(lobby.Newcomer)
    return _answer(call, call.run(rulings.join, newcomer))


def substitute(call: Call) -> NewLink:
    """Give a seat to a newcomer, a reserve or a bot. The old link and the standing move are void."""
    ruling = call.body(people.Substitution)
    done = call.run(rulings.substitute, ruling)
    answer = _answer(call, done)
    if answer.nick in people.frozen(done.match):
        answer.shortfalls = [call.words("people.still_frozen")]
    return answer


def reissue(call: Call) -> NewLink:
    """Replace a link. The operator may replace only a master's."""
    ruling = call.body(people.Reissue)
    return _answer(call, call.run(rulings.reissue, ruling))


def add_master(call: Call) -> NewLink:
    """Add a co-master."""
    ruling = call.body(people.CoMaster)
    return _answer(call, call.run(rulings.add_master, ruling))


def ask_to_leave(call: Call) -> Receipt:
    """Ask the master for a substitute, or take that back. The player plays on until one comes."""
    request = call.body(people.Leaving)
    return receipt(call.run(rulings.ask_to_leave, request))


ROUTES = [
    Route("POST", "/api/matches/{match}/leave", ask_to_leave, ("player",), people.Leaving),
    Route("POST", "/api/matches/{match}/signups", sign_up, ("guest",), lobby.SignUp, 201, lane=Lane.SIGN_UP),
    Route("POST", "/api/matches/{match}/players", add_player, ("master",), lobby.Newcomer, 201),
    Route("POST", "/api/matches/{match}/substitute", substitute, ("master",), people.Substitution),
    Route(
        "POST",
        "/api/matches/{match}/reissue",
        reissue,
        ("master", "operator"),
        people.Reissue,
        replaces_link=True,
    ),
    Route("POST", "/api/matches/{match}/masters", add_master, ("master",), people.CoMaster, 201),
]
