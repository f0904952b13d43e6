"""The form that creates a match, and the page with its first links."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from roundkeeper.changes import Done
from roundkeeper.games import registry
from roundkeeper.games.face import Form, whole_number
from roundkeeper.matches.creation import NewMatch
from roundkeeper.matches.tokens import Caller
from roundkeeper.models import Json, parse
from roundkeeper.refusal import Refused
from roundkeeper.store.matches import Stored
from roundkeeper.text import one_line
from roundkeeper.usecases.creating import create_match, read_setup, rule_warnings
from roundkeeper.usecases.issuing import first_links
from roundkeeper.web.call import Call
from roundkeeper.web.http import Response
from roundkeeper.web.pages import letters
from roundkeeper.web.pages.console.section import console_page
from roundkeeper.web.pages.forms import FormRefused, Sent, explain, form_page
from roundkeeper.web.pages.setup import house, review
from roundkeeper.web.pages.setup.review import Teams
from roundkeeper.web.pages.zones import ZONES
from roundkeeper.web.problems import status_of
from roundkeeper.words import Words

Maker = Callable[[Call, NewMatch], Done]
FIELDS = (
    "token|do|reviewed|back|game|title|start|(name|players)_[ab]|moves|pace|hour|timezone|other_zone|language"
    "|(round|wait|remind)_minutes|min_text|auto_end|listed|chat-[0-9-]+"
)


def show(call: Call, status: int = 200, **values: Any) -> Response:
    w = call.words
    games = {name: Words(w.language, registry.folder(name)) for name in registry.names()}
    shared = {
        "games": {name: house.offer(name, words) for name, words in games.items()},
        "zones": [(zone, w(f"setup.zone_{zone.rpartition('/')[2]}")) for zone in ZONES],
    }
    return form_page(call, "pages/setup/new.html", status, **shared | values)


def _wanted(form: Form, teams: Teams) -> NewMatch:
    game, signup = teams.game, form.get("start") == "signup"
    is_daily = form.get("pace", "daily") == "daily"
    numbers = ("min_text", "wait_minutes", "remind_minutes", *(() if is_daily else ("round_minutes",)))
    chosen: Json = {
        "title": one_line(form.get("title", "")),
        "moves": form.get("moves"),
        "pace": form.get("pace"),
        "language": form.get("language"),
        "preset": form.get(f"{game}-preset"),
        "hour": is_daily and one_line(form.get("hour", "")),
        "timezone": one_line(form.get("other_zone", "")) or form.get("timezone"),
        "auto_end": bool(form.get("auto_end")),
        "listed": bool(form.get("listed")),
    }
    given = {name: value for name, value in chosen.items() if value}
    given |= {name: number for name in numbers if (number := whole_number(form, name)) is not None}
    return parse(
        NewMatch,
        {"game": game, "signup": signup, "rules": house.read(game, form), **teams.as_request(), **given},
    )


def _create_anew(call: Call, wanted: NewMatch) -> Done:
    return create_match(call.services, call.attempt, wanted)


def create(call: Call, make: Maker = _create_anew, **values: Any) -> Response:
    """The form goes to the review, and the review creates the match. `values` are for either page."""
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
        warnings = rule_warnings(read_setup(wanted), call.words.language)
        return _show_review(call, teams, **values, warnings=warnings)
    except Refused as refused:
        return show(
            call,
            status_of(refused),
            **values,
            sent=Sent(form),
            error=_explain(call, refused),
            is_about_rules=refused.code != "bad_roster",
        )


def _after_review(call: Call, teams: Teams, make: Maker, values: dict[str, Any]) -> Response:
    form = call.request.form
    if form.get("back"):
        return show(call, **values, sent=Sent(review.settings(form) | teams.as_fields(call.words)))
    try:
        done = make(call, _wanted(form, teams))
    except Refused as refused:
        return _show_review(call, teams, status_of(refused), **values, error=_explain(call, refused))
    return _show_links(call, done)


def _show_review(call: Call, teams: Teams, status: int = 200, **values: Any) -> Response:
    form, game = call.request.form, registry.game(teams.game)
    shown = {
        "teams": teams,
        "settings": review.settings(form),
        "roles": game.roles,
        "has_captains": game.has_captains,
    }
    return form_page(call, "pages/setup/review.html", status, **shown | values)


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
        *(letters.to_player(wording, nick, issued.link) for nick, issued in links.players.items()),
    ]
    stored, master = (
        Stored(done.match, done.match.version, 0),
        Caller("master", token=links.master.token),
    )
    as_master = replace(call, stored=stored, caller=master)
    as_master.usual_language = done.match.setup.language
    return console_page(as_master, "issued", 201, letters=written, is_new=True)
