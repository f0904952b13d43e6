"""The console's first screen. Until the match starts it is where the teams are picked."""

from functools import partial
from urllib.parse import urlsplit

from roundkeeper.games import registry
from roundkeeper.games.face import Form
from roundkeeper.matches import lobby
from roundkeeper.matches.turn import Turn
from roundkeeper.matches.visibility import match_sight
from roundkeeper.models import parse
from roundkeeper.usecases import attention
from roundkeeper.web.call import Call
from roundkeeper.web.pages.common import home
from roundkeeper.web.pages.console import following, game, people, prose, timing
from roundkeeper.web.pages.console.section import Section, Values, confirm, ruling
from roundkeeper.web.pages.console.thread import hand_over_values
from roundkeeper.web.pages.forms import FormRefused


def view(call: Call) -> Values:
    assert call.stored
    match, log_view = call.match, call.log_view()
    last = match.recent[-1].id if match.recent else None
    return {
        "sight": match_sight(match),
        "phase_view": None if match.over else log_view.phase_view(match.current),
        "last": last,
        "to_look_at": [one.nick for one in prose.descriptions(call, last) if one.is_marked] if last else [],
        "panels": game.panels(match, call.words),
        "needs": attention.needs(call.services, call.stored),
        "section_address": partial(_section_address, call),
        "has_captains": registry.game(match.setup.game).has_captains,
        **hand_over_values(call),
        **following.front_values(call),
    }


def _section_address(call: Call, section: str) -> str:
    path, query, anchor = urlsplit(section)[2:]
    return call.keeping_language(home(call) + path, query) + (f"#{anchor}" if anchor else "")


def _places(form: Form) -> lobby.LineUp:
    rows = [name.removeprefix("nick-") for name in form if name.startswith("nick-")]
    places = [
        {
            "nick": form[f"nick-{row}"],
            "team": form.get(f"team-{row}") or None,
            "role": form.get(f"role-{row}") or None,
            "captain": bool(form.get(f"captain-{row}") and form.get(f"team-{row}")),
        }
        for row in rows
    ]
    return parse(lobby.LineUp, {"players": places})


def line_up(call: Call, turn: Turn) -> None:
    lobby.line_up(turn, _places(call.request.form))


def add_bots(call: Call, turn: Turn) -> None:
    lobby.assign(turn, _places(call.request.form))
    if not any(person.team for person in turn.match.reserve):
        raise FormRefused("console.bots_alone")
    lobby.add_bots(turn, people.bot_names(call))


def start(call: Call, turn: Turn) -> None:
    line_up(call, turn)
    lobby.start(turn)
    match, wording = turn.match, call.log_view().wording
    teams = wording.roster(person.plain() for person in match.seats)
    unseen = ", ".join(person.nick for person in match.seats if not (person.seen or person.bot))
    confirm(
        call,
        *(f"{team}: {players}" for team, players in teams.items()),
        wording.w("console.unseen_list", nicks=unseen) if unseen and match.setup.moves == "links" else "",
        wording.w("report.deadline", time=wording.time(turn.running().deadline)),
    )


SECTION = Section(
    "front",
    [""],
    view,
    {
        "line_up": ruling(line_up),
        "bots": ruling(add_bots),
        "start": ruling(start),
        "resume": ruling(timing.resume),
        "roll": timing.end_round,
    },
    fields=r"(nick|team|role|captain)-\d+",
)
