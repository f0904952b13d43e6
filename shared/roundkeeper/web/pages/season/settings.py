"""The director's page of what holds for all matches: chats, the forum, days off and co-masters."""

from roundkeeper.links import season_folder
from roundkeeper.matches import calendar
from roundkeeper.matches.timing import WEEKDAYS
from roundkeeper.models import Json
from roundkeeper.usecases import channels, seasons
from roundkeeper.web.call import Call
from roundkeeper.web.http import Response
from roundkeeper.web.pages.channels import FIELDS as CHANNEL_FIELDS
from roundkeeper.web.pages.common import page
from roundkeeper.web.pages.season import shared_fields
from roundkeeper.web.pages.season.desk import Desk, ask, carry_out, reissue


def _view(call: Call) -> Json:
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


ROUTES = Desk(
    "settings",
    "/settings",
    _view,
    {
        "add_channel": _add_channel,
        "remove_channel": _remove_channel,
        "forum": lambda call: carry_out(call, seasons.set_forum, shared_fields.forum(call.request.form)),
        "days_off": _days_off,
        "add_master": lambda call: carry_out(
            call, seasons.add_master, {"name": call.request.form.get("name", "")}
        ),
        "reissue": reissue,
        "remove_master": _remove_master,
        "reissue_own": reissue,
        "erase": _erase,
    },
    rf"kind|url|token|chat|label|channel|weekday-[1-7]|cancel-[0-9.-]+|name|master|{shared_fields.FIELDS}",
).routes()
