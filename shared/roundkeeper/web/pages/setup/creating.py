"""The form that creates a match, and the page with its first links."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from roundkeeper.changes import Done
from roundkeeper.games import registry
from roundkeeper.games.face import Form, whole_number
from roundkeeper.matches import calendar, creation
from roundkeeper.matches.creation import NewMatch
from roundkeeper.matches.model import Setup
from roundkeeper.matches.timing import WEEKDAYS
from roundkeeper.matches.tokens import Caller, digest
from roundkeeper.models import Json, parse
from roundkeeper.refusal import Refused
from roundkeeper.store.matches import Stored
from roundkeeper.text import one_line
from roundkeeper.times import read_time, stamp
from roundkeeper.usecases.creating import create_match, read_setup, rule_warnings
from roundkeeper.usecases.issuing import first_links
from roundkeeper.web.call import Call
from roundkeeper.web.http import Response
from roundkeeper.web.pages import letters, overview
from roundkeeper.web.pages.console.section import console_page
from roundkeeper.web.pages.forms import FormRefused, Sent, explain, form_page
from roundkeeper.web.pages.lists import write_names
from roundkeeper.web.pages.setup import house, preview, review
from roundkeeper.web.pages.setup.review import Teams
from roundkeeper.web.pages.setup.rosters import Roster
from roundkeeper.web.pages.zones import ZONES
from roundkeeper.web.problems import status_of
from roundkeeper.words import Words

Maker = Callable[[Call, NewMatch], Done]
SETTINGS = (
    "game|title|moves|pace|hour|weekday-[1-7]|timezone|other_zone|language"
    "|(round|wait|remind)_minutes|min_text|auto_end|listed"
)
"""A regular expression for the fields that `match_fields` reads, beside `house.fields()`."""
FIELDS = (
    f"{SETTINGS}|token|do|reviewed|back|start|start_day|start_hour|(name|players|colour)_[ab]"
    r"|(chat|master)-[\w-]+"
)
_AS_THEY_ARE = {
    *("game", "title", "moves", "pace", "hour", "language", "auto_end", "listed"),
    *("round_minutes", "wait_minutes", "remind_minutes", "min_text"),
}


def choices(call: Call) -> dict[str, Any]:
    """The values that the macros of `fields.html` need."""
    w = call.words
    games = {name: Words(w.language, registry.folder(name)) for name in registry.names()}
    return {
        "games": {name: house.offer(name, words) for name, words in games.items()},
        "zones": [(zone, w(f"setup.zone_{zone.rpartition('/')[2]}")) for zone in ZONES],
        "write_names": write_names,
    }


def show(call: Call, status: int = 200, **values: Any) -> Response:
    return form_page(call, "pages/setup/new.html", status, **choices(call) | values)


def show_to_organiser(call: Call) -> Response:
    """The form, under the list of their own matches and seasons."""
    return show(call, **overview.values(call, digest(call.caller.token), call.request.query.get("from", "")))


def match_fields(game: str, form: Form) -> Json:
    """The fields of a `NewMatch` that the form sets, other than its people and its start."""
    is_daily = form.get("pace", "daily") == "daily"
    numbers = ("min_text", "wait_minutes", "remind_minutes", *(() if is_daily else ("round_minutes",)))
    chosen: Json = {
        "title": one_line(form.get("title", "")),
        "moves": form.get("moves"),
        "pace": form.get("pace"),
        "language": form.get("language"),
        "preset": form.get(f"{game}-preset"),
        "hour": is_daily and one_line(form.get("hour", "")),
        "weekdays_off": is_daily and [day for day in WEEKDAYS if form.get(f"weekday-{day}")],
        "timezone": _zone(form),
        "auto_end": bool(form.get("auto_end")),
        "listed": bool(form.get("listed")),
    }
    given = {name: value for name, value in chosen.items() if value}
    given |= {name: number for name in numbers if (number := whole_number(form, name)) is not None}
    return {"game": game, "rules": house.read(game, form), **given}


def as_fields(setup: Setup, weekdays_off: Iterable[int], *, with_rules: bool = True) -> dict[str, str]:
    """The fields from which `match_fields` reads these settings."""
    return {
        **{
            name: str(value)
            for name, value in setup.model_dump(include=_AS_THEY_ARE).items()
            if value is not False
        },
        "timezone" if setup.timezone in ZONES else "other_zone": setup.timezone,
        **{f"weekday-{day}": "1" for day in weekdays_off},
        **(house.fill(setup.game, setup.rules) if with_rules else {}),
    }


def _zone(form: Form) -> str:
    return one_line(form.get("other_zone", "")) or form.get("timezone") or calendar.MOSCOW


def start_time(form: Form) -> str:
    """The start time in the fields `start_day` and `start_hour`, which are in the form's time zone."""
    day, hour = form.get("start_day", "").strip(), form.get("start_hour", "").strip()
    if not (day and hour):
        raise FormRefused("setup.no_start", "bad_time")
    return stamp(calendar.read_moment(calendar.read_zone(_zone(form)), day, hour))


def _wanted(form: Form, teams: Teams) -> NewMatch:
    start = form.get("start")
    when = {"starts_at": start_time(form)} if start == "later" else {"signup": start == "signup"}
    return parse(NewMatch, {**match_fields(teams.game, form), **teams.as_request(), **when})


def _create_anew(call: Call, wanted: NewMatch) -> Done:
    return create_match(call.services, call.attempt, wanted)


def create(call: Call, make: Maker = _create_anew, **values: Any) -> Response:
    """Take the set-up form to the review, or the review to a new match. `values` are for either page."""
    form = call.request.form
    call.game = form.get("game")
    try:
        call.request.check_fields(f"{FIELDS}|{review.ROW_FIELDS}|{house.fields()}")
        if not call.game:
            raise FormRefused("setup.no_game")
        if form.get("reviewed"):
            return _after_review(call, Teams.edited(call.game, form), make, values)
        teams = Teams.pasted(call.game, form)
        wanted = _wanted(form, teams)
        if not wanted.signup and not all(team.players for team in wanted.teams):
            raise FormRefused("setup.no_players")
        if wanted.starts_at and read_time(wanted.starts_at) <= call.arrival:
            raise Refused("bad_time", "past")
        return _show_review(call, teams, wanted, **values, obstacle=_obstacle(call, wanted))
    except Refused as refused:
        return show(
            call,
            status_of(refused),
            **values,
            sent=Sent(form),
            error=_explain(call, refused),
            is_about_rules=refused.code not in ("bad_roster", "bad_time"),
        )


def _obstacle(call: Call, wanted: NewMatch) -> str:
    """Why the match would be refused as it stands, or nothing."""
    try:
        creation.create("", wanted, read_setup(wanted), call.caller, "", call.arrival, bytes(32))
    except Refused as refused:
        return _explain(call, refused)
    return ""


def _after_review(call: Call, teams: Teams, make: Maker, values: dict[str, Any]) -> Response:
    form = call.request.form
    if form.get("back"):
        return show(call, **values, sent=Sent(review.settings(form) | teams.as_fields(call.words)))
    try:
        done = make(call, _wanted(form, teams))
    except Refused as refused:
        # What was refused may be a row, so the settings are told without the people.
        settings = _wanted(form, Teams(teams.game, {slot: Roster() for slot in teams.rosters}))
        return _show_review(
            call, teams, settings, status_of(refused), **values, error=_explain(call, refused)
        )
    return _show_links(call, done)


def _show_review(call: Call, teams: Teams, wanted: NewMatch, status: int = 200, **values: Any) -> Response:
    form, game = call.request.form, registry.game(teams.game)
    shown = {
        "teams": teams,
        "settings": review.settings(form),
        "facts": preview.facts(call, wanted),
        "warnings": rule_warnings(read_setup(wanted), call.words.language),
        "roles": game.roles,
        "has_captains": game.has_captains,
    }
    return form_page(call, "pages/setup/review.html", status, **choices(call) | shown | values)


def _explain(call: Call, refused: Refused) -> str:
    return explain(refused, call.words, "house.{}".format, "setup.{}".format)


def _show_links(call: Call, done: Done) -> Response:
    links = first_links(call.services, done)
    if links.master is None:
        raise Refused("bad_token")
    wording = letters.forum_wording(call, done.match)
    written = [
        letters.own(links.master.link),
        *([letters.invitation(wording, links.invitation.link)] if links.invitation else []),
        *(letters.to_co_master(wording, name, issued.link) for name, issued in links.masters.items()),
        *(letters.to_player(call, wording, nick, issued.link) for nick, issued in links.players.items()),
    ]
    master = Caller("master", token=links.master.token)
    as_master = replace(call, stored=Stored(done.match, done.match.version, 0), caller=master)
    as_master.usual_language = done.match.setup.language
    return console_page(as_master, "issued", 201, letters=written, is_new=True)
