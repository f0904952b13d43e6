"""The director's page of one team: its roster, its players' links, and its withdrawal."""

from roundkeeper.games import registry
from roundkeeper.games.face import Form
from roundkeeper.models import Json
from roundkeeper.seasons import line_ups
from roundkeeper.text import one_line
from roundkeeper.usecases import seasons
from roundkeeper.web.call import Call
from roundkeeper.web.http import Response
from roundkeeper.web.pages.lists import read_names
from roundkeeper.web.pages.season.common import as_row
from roundkeeper.web.pages.season.desk import Desk, ask, carry_out, number_in_path, reissue
from roundkeeper.web.pages.setup import creating
from roundkeeper.web.pages.setup.review import ROW_FIELDS
from roundkeeper.web.pages.setup.rosters import MARKS, Member


def _team(call: Call) -> int:
    return number_in_path(call, len(call.season.teams)) - 1


def _rows(form: Form) -> list[tuple[str, Member]]:
    """The roster form's rows, each with the nick that it was drawn with. One with no nick is nobody."""
    rows = [name.removeprefix("nick-") for name in form if name.startswith("nick-")]
    return [
        (
            form.get(f"was-{row}", ""),
            Member(
                one_line(form[f"nick-{row}"]),
                form.get(f"role-{row}") or None,
                {mark for mark in MARKS if form.get(f"{mark}-{row}")},
                names=read_names(form.get(f"names-{row}", "")),
            ),
        )
        for row in rows
    ]


def _view(call: Call) -> Json:
    season, team, game = call.season, _team(call), registry.game(call.season.setup.game)
    played, form = season.current_match(team), call.request.form if call.request.method == "POST" else {}
    stored = [(one.nick, as_row(one)) for one in season.members(team)]
    rivals = (
        one.known_teams
        for one in season.fixtures
        if not one.outcome and team in one.teams and None not in one.teams
    )
    obstacle = next(filter(None, (line_ups.obstacle(season, pair) for pair in rivals)), None)
    return creating.choices(call) | {
        "team": team,
        "club": season.teams[team],
        "rows": [row for row in _rows(form) if row[0] or row[1].nick] or stored,
        "is_playing": bool(played and played.has_begun(call.services.clock.now())),
        "obstacle": obstacle and call.words.refusal(obstacle),
        "roles": game.roles,
        "has_captains": game.has_captains,
        "has_closed_topics": game.secret_moves and season.following is not None,
    }


def _set_roster(call: Call) -> Response:
    form, team = call.request.form, _team(call)
    listed: Json = {"players": [], "reserve": []}
    for was, one in _rows(form):
        if one.nick:
            marks = {mark: mark in one.marks for mark in ("captain", "bot")}
            row = {"was": was or None, "nick": one.nick, "names": one.names, "role": one.role, **marks}
            listed["reserve" if "reserve" in one.marks else "players"].append(row)
    kept = {row["was"] or row["nick"] for rows in listed.values() for row in rows}
    if leaving := [one.nick for one in call.season.members(team) if one.nick not in kept]:
        ask(call, nicks=", ".join(leaving))
    looks = {"name": form.get("name_a", ""), "colour": form.get("colour_a") or None}
    return carry_out(call, seasons.set_roster, {"team": call.season.teams[team].name, **looks, **listed})


def _closed_topic(call: Call) -> Response:
    closed = {call.season.teams[_team(call)].name: call.request.form.get("topic", "")}
    return carry_out(call, seasons.set_forum, {"closed": closed})


def _withdraw(call: Call) -> Response:
    name = call.season.teams[_team(call)].name
    ask(call, team=name)
    return carry_out(call, seasons.withdraw, {"team": name})


ROUTES = Desk(
    "team",
    "/teams/{number}",
    _view,
    {"roster": _set_roster, "closed_topic": _closed_topic, "reissue": reissue, "withdraw": _withdraw},
    rf"(name|colour)_a|was-a\d{{1,4}}|{ROW_FIELDS}|topic|player",
).routes()
