"""Setting a season up: the form, the review with its schedule, and the page with its links."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from roundkeeper.games import registry
from roundkeeper.games.face import Form, whole_number
from roundkeeper.models import Json, parse
from roundkeeper.refusal import Refused
from roundkeeper.seasons import access, progress
from roundkeeper.seasons.creation import NewSeason, match_settings
from roundkeeper.seasons.model import Season
from roundkeeper.store.seasons import season_key
from roundkeeper.usecases import seasons
from roundkeeper.usecases.creating import rule_warnings
from roundkeeper.web.call import Call
from roundkeeper.web.http import Response
from roundkeeper.web.pages.forms import FormRefused, Sent, explain, form_page
from roundkeeper.web.pages.lists import read_names, write_names
from roundkeeper.web.pages.season import shared_fields
from roundkeeper.web.pages.season.common import as_row, new_letters, season_page, wording
from roundkeeper.web.pages.season.desk import HOME, SECRET_FIELDS
from roundkeeper.web.pages.setup import creating, house, preview, review
from roundkeeper.web.pages.setup.review import SLOTS, Teams
from roundkeeper.web.pages.setup.rosters import Roster
from roundkeeper.web.problems import status_of
from roundkeeper.web.routing import Route
from roundkeeper.words import Words

Maker = Callable[[Call, NewSeason], Season]
FIELDS = "|".join(
    (
        creating.SETTINGS,
        review.TEAM_FIELDS,
        review.ROW_FIELDS,
        shared_fields.FIELDS,
        r"token|do|reviewed|back|again|format|start_day|start_hour|rest_days|co_masters|follows|topic_[a-p]|chat-\d+",
    )
)
LATER_FIELDS = ("login", "reply", "forum_masters", "again", *SECRET_FIELDS)
"""They are asked on the review, so that no page has to carry the password."""


def show(call: Call, status: int = 200, **values: Any) -> Response:
    secret = [name for name in registry.names() if registry.game(name).secret_moves]
    shared = creating.choices(call) | {"slots": SLOTS, "with_closed_topics": secret}
    return form_page(call, "pages/season/new.html", status, **shared | values)


def _wanted(form: Form, teams: Teams) -> NewSeason:
    shared = creating.match_fields(teams.game, form)
    follows = shared.get("moves") == "forum" and form.get("follows")
    has_closed_topics = follows and registry.game(teams.game).secret_moves
    clubs = [
        {
            "name": roster.name,
            "colour": roster.colour or None,
            "players": teams.newcomers(roster),
            "reserve": teams.newcomers(roster, reserves=True),
            "topic": form.get(f"topic_{slot}", "") if has_closed_topics else "",
        }
        for slot, roster in teams.rosters.items()
    ]
    if len(clubs) < 2:
        raise FormRefused("director.two_teams", "bad_roster")
    rest_days = whole_number(form, "rest_days")
    fields: Json = {
        "game": shared.pop("game"),
        "title": shared.pop("title", None),
        "weekdays_off": shared.pop("weekdays_off", []),
        "format": form.get("format", "league"),
        "teams": clubs,
        "starts_at": creating.start_time(form),
        "days_off": shared_fields.days_off(form),
        "co_masters": read_names(form.get("co_masters", "")),
        "match": shared,
        **({} if rest_days is None else {"rest_days": rest_days}),
        **(shared_fields.forum(form) if follows else {}),
    }
    return parse(NewSeason, fields)


def _filled(teams: Teams) -> Teams:
    """The teams without the slots that were left empty."""
    return replace(
        teams, rosters={slot: one for slot, one in teams.rosters.items() if one.members or one.name}
    )


def _create_anew(call: Call, wanted: NewSeason) -> Season:
    return seasons.create_season(call.services, call.attempt, wanted)


def create(call: Call, make: Maker = _create_anew, **values: Any) -> Response:
    """Take the set-up form to the review, or the review to a new season. `values` are for either page."""
    form = call.request.form
    call.game = form.get("game")
    try:
        call.request.check_fields(f"{FIELDS}|{house.fields()}")
        if not call.game:
            raise FormRefused("setup.no_game")
        if not form.get("reviewed"):
            return _review(call, _filled(Teams.pasted(call.game, form, SLOTS)), values)
        teams = _filled(Teams.edited(call.game, form, SLOTS))
        if form.get("back"):
            kept = {name: one for name, one in review.settings(form).items() if name not in SECRET_FIELDS}
            return show(call, **values, sent=Sent(kept | teams.as_fields(call.words)))
        if form.get("again"):
            return _review(call, teams, values)
        try:
            wanted = _wanted(form, teams)
            _check_password(call, wanted, values.get("earlier"))
            return _show_links(call, make(call, wanted))
        except Refused as refused:
            return _show_review(call, teams, status_of(refused), **values, error=_explain(call, refused))
    except Refused as refused:
        shown = {
            "sent": Sent(form),
            "error": _explain(call, refused),
            "is_about_rules": refused.code == "bad_rules",
        }
        return show(call, status_of(refused), **values | shown)


def _check_password(call: Call, wanted: NewSeason, earlier: Season | None) -> None:
    """Refuse a forum login that would have no password, neither typed nor kept from `earlier`."""
    if (account := (wanted.following or {}).get("account")) and "password" not in account:
        following = seasons.preview(call.services, call.attempt, wanted, earlier=earlier).following or {}
        if not following["account"].get("password"):
            raise FormRefused("following.no_password")


def _review(call: Call, teams: Teams, values: Json) -> Response:
    """Show the review. A fault in the people is shown beside their rows, and any other on the form."""
    try:
        wanted = _wanted(_settings(call.request.form), teams)
        season = seasons.preview(call.services, call.attempt, wanted)
    except Refused as refused:
        is_in_rows = refused.code in ("bad_roster", "bad_nick", "nick_taken") and len(teams.rosters) > 1
        if not (is_in_rows or call.request.form.get("reviewed")):
            raise
        return _show_review(call, teams, status_of(refused), **values, error=_explain(call, refused))
    shared = match_settings(wanted).model_copy(update={"title": season.setup.title})
    return _show_review(
        call,
        teams,
        **values,
        season=season,
        s=wording(call, season),
        facts=[pair for pair in preview.facts(call, shared)[1:] if pair[0] != call.words("setup.starts")],
        warnings=rule_warnings(season.setup, call.words.language),
        has_closed_topics=any(club.topic for club in season.teams),
        lacks_open_topic=season.following is not None and not season.topics,
        without_closed_topic=progress.without_closed_topic(season, range(len(season.teams))),
    )


def _settings(form: Form) -> dict[str, str]:
    return {name: value for name, value in review.settings(form).items() if name not in LATER_FIELDS}


def _show_review(call: Call, teams: Teams, status: int = 200, **values: Any) -> Response:
    form, game = call.request.form, registry.game(teams.game)
    shown = {
        "teams": teams,
        "settings": _settings(form),
        "sent": Sent({name: value for name, value in form.items() if name not in SECRET_FIELDS}),
        "roles": game.roles,
        "has_captains": game.has_captains,
    }
    return form_page(call, "pages/season/review.html", status, **creating.choices(call) | shown | values)


def _explain(call: Call, refused: Refused) -> str:
    return explain(refused, call.words, "house.{}".format, "director.{}".format, "setup.{}".format)


def _show_links(call: Call, season: Season) -> Response:
    letters = new_letters(call, season)
    director = letters and access.identify(season, letters[0].link.rpartition("/")[2])
    if not director or director.role != "director":
        raise Refused("bad_token")
    shown = replace(call, loaded_season=season, caller=director, usual_language=season.setup.language)
    return season_page(shown, "issued", 201, letters=letters, is_new=True)


def _as_earlier(call: Call, game: str) -> dict[str, str]:
    """The form, filled in from the calling director's season. For another game it has no roles or rules."""
    season, is_same = call.season, game == call.season.setup.game
    staying = [team for team, club in enumerate(season.teams) if not club.withdrawn]
    rosters, topics = {}, {}
    for slot, team in zip(SLOTS, staying, strict=False):
        club = season.teams[team]
        rosters[slot], topics[f"topic_{slot}"] = Roster(club.name, colour=club.colour), club.topic
        rows = map(as_row, season.members(team))
        rosters[slot].members = [row if is_same else replace(row, role=None) for row in rows]
    return {
        **creating.as_fields(season.setup, season.weekdays_off, with_rules=is_same),
        **Teams(game, rosters).as_fields(Words(call.words.language, registry.folder(game))),
        **topics,
        **dict.fromkeys(_chats(call), "1"),
        "game": game,
        "format": season.format,
        "rest_days": str(season.rest_days),
        "start_hour": wording(call).clock(season.starts_at)[:5],
        "co_masters": write_names([master.nick for master in season.masters[1:]]),
        "follows": "1" if season.following is not None else "",
        "topics": "\n".join(season.topics),
        **shared_fields.account_fields(season.following or {}),
    }


def _chats(call: Call) -> dict[str, str]:
    """The label of each channel's field. A channel's address and token stay on the server."""
    return {
        f"chat-{one.id}": one.label or call.words(f"channel.kind_{one.kind}") for one in call.season.channels
    }


def show_next(call: Call) -> Response:
    game = call.request.query.get("game", call.season.setup.game)
    if game not in registry.names():
        raise Refused("not_found")
    next_id = seasons.next_season_id(call.services, call.season)
    if season_key(next_id).read(call.services.table):
        raise seasons.next_exists(call.services, next_id)
    return show(call, sent=Sent(_as_earlier(call, game)), chats=_chats(call))


def create_next(call: Call) -> Response:
    def make(call: Call, wanted: NewSeason) -> Season:
        kept = [one for one in call.season.channels if call.request.form.get(f"chat-{one.id}")]
        return seasons.create_next(call.services, call.season, call.attempt, wanted, kept)

    return create(call, make, chats=_chats(call), earlier=call.season)


ROUTES = [
    Route("GET", "/new/{token}/season", show, ("host",)),
    Route("POST", "/new/{token}/season", create, ("host",)),
    Route("GET", f"{HOME}/next", show_next, ("director",)),
    Route("POST", f"{HOME}/next", create_next, ("director",)),
]
