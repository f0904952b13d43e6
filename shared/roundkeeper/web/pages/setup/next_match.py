"""The next match: the form that creates one, filled in from a finished match."""

from typing import Any

from roundkeeper.changes import Done
from roundkeeper.games.protocol import TEAMS
from roundkeeper.matches import succession
from roundkeeper.matches.creation import NewMatch
from roundkeeper.matches.model import Person
from roundkeeper.refusal import Refused
from roundkeeper.usecases import next_match
from roundkeeper.web.call import Call
from roundkeeper.web.http import Response
from roundkeeper.web.pages.console.section import console_page
from roundkeeper.web.pages.forms import Sent
from roundkeeper.web.pages.setup import creating
from roundkeeper.web.pages.setup.review import Teams
from roundkeeper.web.pages.setup.rosters import Member, Roster


def _member(person: Person) -> Member:
    marks = {"captain": person.captain, "bot": person.bot, "reserve": person.team is None}
    return Member(person.nick, person.role, {mark for mark, has in marks.items() if has}, names=person.names)


def _filled_in(call: Call) -> dict[str, str]:
    """The form's fields, filled in from the finished match. The reserves stand under the first team."""
    match, setup = call.match, call.match.setup
    rosters: dict[str, Roster] = {
        team: Roster(setup.teams[team], colour=setup.colours[team]) for team in TEAMS
    }
    for person in succession.staying(match):
        rosters[person.team or "a"].members.append(_member(person))
    return {
        **creating.as_fields(setup, match.weekdays_off),
        "start": "now" if match.seats else "signup",
        **Teams(setup.game, rosters).as_fields(call.words),
        **dict.fromkeys([*_chats(call), *_co_masters(call)], "1"),
    }


def _chats(call: Call) -> dict[str, str]:
    """The label of each channel's field. A channel's address and token stay on the server."""
    return {
        f"chat-{channel.id}": channel.label or call.words(f"channel.kind_{channel.kind}")
        for channel in call.match.channels
    }


def _co_masters(call: Call) -> dict[str, str]:
    """By field, the names of those who may be left behind: neither the creator nor the caller."""
    return {
        f"master-{call.match.opaque('master', master.nick, length=8)}": master.nick
        for index, master in enumerate(call.match.masters)
        if index not in (0, call.caller.index)
    }


def _inherited(call: Call) -> dict[str, Any]:
    """What the form and the review show of the finished match."""
    left = [person.nick for person in call.match.seats if person.withdrawn]
    return {"chats": _chats(call), "co_masters": _co_masters(call), "withdrawn": left}


def _create(call: Call, wanted: NewMatch) -> Done:
    form = call.request.form
    kept = succession.Kept(
        channels=[channel.id for channel in call.match.channels if form.get(f"chat-{channel.id}")],
        masters=[name for field, name in _co_masters(call).items() if form.get(field)],
    )
    return next_match.create(call.services, call.match, call.attempt, wanted, kept)


def show(call: Call) -> Response:
    try:
        next_match.check_possible(call.services, call.match)
    except Refused as refused:
        return console_page(call, "no_next", why=call.words.refusal(refused), url=refused.details.get("url"))
    return creating.show(call, sent=Sent(_filled_in(call)), **_inherited(call))


def send(call: Call) -> Response:
    return creating.create(call, _create, **_inherited(call))
