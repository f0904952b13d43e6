"""The director's pages: the season, a fixture, a team, and what holds for all matches."""

from roundkeeper.games import registry
from roundkeeper.games.face import Form
from roundkeeper.links import season_folder
from roundkeeper.matches import calendar
from roundkeeper.matches.timing import WEEKDAYS
from roundkeeper.models import Json
from roundkeeper.refusal import Refused
from roundkeeper.seasons import line_ups, rulings, timetable
from roundkeeper.seasons.model import Fixture
from roundkeeper.text import one_line
from roundkeeper.times import stamp
from roundkeeper.usecases import channels, seasons
from roundkeeper.web.call import Call
from roundkeeper.web.http import Response
from roundkeeper.web.pages.channels import FIELDS as CHANNEL_FIELDS
from roundkeeper.web.pages.common import page
from roundkeeper.web.pages.forms import FormRefused
from roundkeeper.web.pages.lists import read_names
from roundkeeper.web.pages.season import shared_fields
from roundkeeper.web.pages.season.common import wording
from roundkeeper.web.pages.season.desk import Desk, ask, carry_out
from roundkeeper.web.pages.setup import creating
from roundkeeper.web.pages.setup.review import ROW_FIELDS
from roundkeeper.web.pages.setup.rosters import MARKS, Member


def _number(call: Call, most: int) -> int:
    typed = call.params["number"]
    if not (typed.isascii() and typed.isdecimal() and 1 <= int(typed) <= most):
        raise Refused("not_found")
    return int(typed)


def _front(call: Call) -> Json:
    season = call.season
    failing = [
        one for one in season.channels if channels.problem(call.services, season_folder(season.id), one)
    ]
    return {
        "is_director": call.caller.role == "director",
        "failing": failing,
        "games": creating.choices(call)["games"],
    }


def _crown(call: Call) -> Response:
    team = call.request.form.get("team", "")
    ask(call, team=team)
    return carry_out(call, seasons.crown, {"team": team})


def _fixture(call: Call) -> Fixture:
    return call.season.fixture(_number(call, len(call.season.fixtures)))


def _fixture_view(call: Call) -> Json:
    season, fixture, now = call.season, _fixture(call), call.services.clock.now()
    played = fixture.match
    has_begun = bool(fixture.outcome or (played and (played.has_begun(now) or played.is_over)))
    start = timetable.start_of(season, fixture) or fixture.moved_to
    return {
        "fixture": fixture,
        "has_begun": has_begun,
        "is_ready": timetable.is_ready(season, fixture),
        "is_final": rulings.is_final(season, fixture, now),
        "start": calendar.local(season.setup, start or timetable.next_hour(season, now)),
    }


def _on_fixture(call: Call, **fields: object) -> Json:
    """The fields of a ruling on the path's fixture. Refuses a form that was drawn before a replay."""
    fixture = _fixture(call)
    if call.request.form.get("replays") != str(len(fixture.earlier)) and not seasons.is_repeat(
        call.season, call.attempt
    ):
        raise FormRefused("director.stale", "outdated")
    return {"fixture": fixture.number, **fields}


def _move(call: Call) -> Response:
    form = call.request.form
    start = calendar.read_moment(call.season.setup.timezone, form.get("day", ""), form.get("hour", ""))
    return carry_out(call, seasons.move, _on_fixture(call, starts_at=stamp(start)))


def _start(call: Call) -> Response:
    ask(call, pair=wording(call).pair(_fixture(call)))
    return carry_out(call, seasons.move, _on_fixture(call))


def _award(call: Call) -> Response:
    team = call.request.form.get("team", "")
    ask(call, team=call.season.name(rulings.find_team(call.season, team)))
    return carry_out(call, seasons.award, _on_fixture(call, team=team))


def _replay(call: Call) -> Response:
    ask(call, pair=wording(call).pair(_fixture(call)))
    return carry_out(call, seasons.replay, _on_fixture(call))


def _own_topic(call: Call) -> Response:
    return carry_out(call, seasons.set_forum, _on_fixture(call, topic=call.request.form.get("topic", "")))


def _team(call: Call) -> int:
    return _number(call, len(call.season.teams)) - 1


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


def _team_view(call: Call) -> Json:
    season, team, game = call.season, _team(call), registry.game(call.season.setup.game)
    played, form = season.current_match(team), call.request.form if call.request.method == "POST" else {}
    stored = [
        (
            one.nick,
            Member(
                one.nick,
                one.role,
                {
                    mark
                    for mark, has in zip(MARKS, (one.captain, one.bot, one.is_reserve), strict=True)
                    if has
                },
                names=one.names,
            ),
        )
        for one in season.members(team)
    ]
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


def _reissue(call: Call) -> Response:
    form = call.request.form
    whose: Json = {name: form[name] for name in ("player", "master") if name in form}
    ask(call, nick="".join(whose.values()))
    return carry_out(call, seasons.reissue, whose)


def _withdraw(call: Call) -> Response:
    name = call.season.teams[_team(call)].name
    ask(call, team=name)
    return carry_out(call, seasons.withdraw, {"team": name})


def _settings_view(call: Call) -> Json:
    season = call.season
    reports = [
        (one, channels.report(call.services, season_folder(season.id), one)) for one in season.channels
    ]
    return {"ranges": calendar.ranges(season.days_off), "chats": reports, "chat_fields": CHANNEL_FIELDS}


def _days_off(call: Call) -> Response:
    form = call.request.form
    cancelled = {
        day
        for name in form
        if name.startswith("cancel-")
        for day in calendar.read_days(name.removeprefix("cancel-"))
    }
    days = sorted({*call.season.days_off} - cancelled) + shared_fields.days_off(form)
    weekdays = [day for day in WEEKDAYS if form.get(f"weekday-{day}")]
    return carry_out(call, seasons.set_days_off, {"days": days, "weekdays": weekdays})


def _add_channel(call: Call) -> Response:
    form = call.request.form
    typed = {name: form[name] for name in ("kind", "url", "token", "chat", "label") if name in form}
    return carry_out(
        call, seasons.add_channel, typed | {"all_events" if form.get("kind") == "json" else "digest": True}
    )


def _remove_channel(call: Call) -> Response:
    ask(call)
    return carry_out(call, seasons.remove_channel, {"id": call.request.form.get("channel", "")})


def _remove_master(call: Call) -> Response:
    ask(call, nick=call.request.form.get("name", ""))
    return carry_out(call, seasons.remove_master, {"name": call.request.form.get("name", "")})


def _erase(call: Call) -> Response:
    ask(call, title=call.season.setup.title)
    seasons.erase_season(call.services, call.season.id)
    return page(call, "pages/season/erased.html")


DESKS = (
    Desk("director", "", _front, {"crown": _crown}, "team", readers=("director", "master")),
    Desk(
        "fixture",
        "/fixtures/{number}",
        _fixture_view,
        {"move": _move, "start": _start, "award": _award, "replay": _replay, "own_topic": _own_topic},
        "replays|day|hour|team|topic",
    ),
    Desk(
        "team",
        "/teams/{number}",
        _team_view,
        {"roster": _set_roster, "closed_topic": _closed_topic, "reissue": _reissue, "withdraw": _withdraw},
        rf"(name|colour)_a|was-a\d{{1,4}}|{ROW_FIELDS}|topic|player",
    ),
    Desk(
        "settings",
        "/settings",
        _settings_view,
        {
            "add_channel": _add_channel,
            "remove_channel": _remove_channel,
            "forum": lambda call: carry_out(call, seasons.set_forum, shared_fields.forum(call.request.form)),
            "days_off": _days_off,
            "add_master": lambda call: carry_out(
                call, seasons.add_master, {"name": call.request.form.get("name", "")}
            ),
            "reissue": _reissue,
            "remove_master": _remove_master,
            "reissue_own": _reissue,
            "erase": _erase,
        },
        rf"kind|url|token|chat|label|channel|weekday-[1-7]|cancel-[0-9.-]+|name|master|{shared_fields.FIELDS}",
    ),
)
ROUTES = [route for desk in DESKS for route in desk.routes()]
