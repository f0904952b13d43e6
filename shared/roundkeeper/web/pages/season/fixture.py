"""The director's page of one fixture: moving it, awarding it, or having it replayed."""

from roundkeeper.matches import calendar
from roundkeeper.models import Json
from roundkeeper.seasons import rulings, timetable
from roundkeeper.seasons.model import Fixture
from roundkeeper.times import stamp
from roundkeeper.usecases import seasons
from roundkeeper.web.call import Call
from roundkeeper.web.http import Response
from roundkeeper.web.pages.forms import FormRefused
from roundkeeper.web.pages.season.common import wording
from roundkeeper.web.pages.season.desk import Desk, ask, carry_out, number_in_path


def _fixture(call: Call) -> Fixture:
    return call.season.fixture(number_in_path(call, len(call.season.fixtures)))


def _view(call: Call) -> Json:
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


ROUTES = Desk(
    "fixture",
    "/fixtures/{number}",
    _view,
    {"move": _move, "start": _start, "award": _award, "replay": _replay, "own_topic": _own_topic},
    "replays|day|hour|team|topic",
).routes()
