"""Creating, viewing, directing and erasing seasons."""

from collections.abc import Callable
from dataclasses import asdict

from pydantic import BaseModel, Field

from roundkeeper.links import season_folder, site_path
from roundkeeper.matches.channels import introduction
from roundkeeper.matches.colours import Colour
from roundkeeper.models import Json, M, Model, Time
from roundkeeper.reports.season_wording import SeasonWording
from roundkeeper.seasons import standings, timetable
from roundkeeper.seasons.creation import NewSeason
from roundkeeper.seasons.model import Fixture, Format, Member, Season, SeasonStatus, Wait
from roundkeeper.seasons.results import careers
from roundkeeper.text import fold
from roundkeeper.times import stamp
from roundkeeper.usecases import creating, seasons
from roundkeeper.web.api.answers import Link, NewWebhook
from roundkeeper.web.call import Call
from roundkeeper.web.http import Response
from roundkeeper.web.routing import Route


class SeasonLinks(Model):
    """The links that the request issued. A late repeat leaves out those that have been replaced since."""

    id: str
    url: str
    director: Link | None
    co_masters: dict[str, Link]
    players: dict[str, Link]
    webhooks: list[NewWebhook]
    warnings: list[str] = Field(
        default_factory=list, description="House rules that make little sense together."
    )


class SeasonTeam(Model):
    name: str
    colour: Colour
    withdrawn: bool
    players: list[str]
    reserve: list[str]


class SeasonFixture(Model):
    number: int
    stage: str = Field(description="In words, such as the semi-final.")
    teams: list[str | None] = Field(description="Null while a team is not known.")
    match: str | None = Field(description="Its id. Null until it is created.")
    earlier_matches: list[str] = Field(description="Those that were drawn and replayed, or annulled.")
    starts_at: Time | None
    score: list[int] | None = Field(description="By the game's own measure, also while it is played.")
    decided: bool
    winner: str | None
    waits: Wait | None = Field(description="Why it waits for the director.")


class Standing(Model):
    team: str
    place: int
    played: int
    won: int
    drawn: int
    lost: int
    points: int
    margin: int


class SeasonPlayer(Model):
    nick: str
    team: str
    matches: int
    figures: dict[str, int]


class SeasonView(Model):
    id: str
    url: str
    title: str
    game: str
    format: Format
    status: SeasonStatus
    starts_at: Time
    rest_days: int
    days_off: list[str]
    weekdays_off: list[int]
    champion: str | None
    contenders: list[str] = Field(description="Three or more that share first place, until `crown`.")
    teams: list[SeasonTeam]
    fixtures: list[SeasonFixture]
    standings: list[Standing]
    players: list[SeasonPlayer] = Field(description="Figures by person, over the matches that count.")
    record: list[Json] = Field(description="All that has happened, oldest first.")


def _body(call: Call, model: type[M]) -> M:
    """The request's body, keeping a null `doubt_minutes`, which would otherwise count as left out."""
    if call.request.json and call.request.is_null("following", "doubt_minutes"):
        call.request.json["following"]["doubt_minutes"] = None
    return call.body(model)


def create(call: Call) -> SeasonLinks:
    """Create a season.

    Tokens and secrets are shown only here. A player's token is theirs in each match of the season, and the
    director's is a master's.
    """
    shared = call.request.json.get("match")
    if isinstance(shared, dict) and fold(str(shared.get("language"))) == "en":
        call.usual_language = "en"
    wanted = _body(call, NewSeason)
    call.game = wanted.game
    season = seasons.create_season(call.services, call.attempt, wanted)
    call.answer_headers["location"] = f"/api/seasons/{season.id}"
    made = _links(call, season, [channel.id for channel in season.channels if channel.since == 1])
    made.warnings = creating.rule_warnings(season.setup, season.setup.language)
    return made


def _links(call: Call, season: Season, channels: list[str]) -> SeasonLinks:
    def links(people: list[Member]) -> dict[str, Link]:
        found = {one.nick: seasons.issued(call.services, season, call.attempt, one) for one in people}
        return {nick: Link(**asdict(issued)) for nick, issued in found.items() if issued}

    return SeasonLinks(
        id=season.id,
        url=call.services.settings.site_url + site_path(season_folder(season.id)),
        director=links(season.masters[:1]).get(""),
        co_masters=links(season.masters[1:]),
        players=links([one for one in season.people if not one.has_left]),
        webhooks=[NewWebhook(**introduction(one)) for one in season.channels if one.id in channels],
    )


def _fixture(wording: SeasonWording, fixture: Fixture) -> SeasonFixture:
    season, score = wording.season, wording.score(fixture)
    start, played = timetable.start_of(season, fixture), fixture.match
    return SeasonFixture(
        number=fixture.number,
        stage=wording.stage(fixture),
        teams=[season.name(team) for team in fixture.teams],
        match=played.id if played and played.synced is not None else None,
        earlier_matches=[
            one.id for one in fixture.earlier if one.round is not None and one.status != "erased"
        ],
        starts_at=stamp(start) if start else None,
        score=list(score) if score else None,
        decided=fixture.outcome is not None,
        winner=season.name(fixture.outcome.winner) if fixture.outcome else None,
        waits=fixture.waits,
    )


def view(call: Call) -> SeasonView:
    """View a season: its fixtures, its table and its players' figures. All of it is public."""
    season = call.season
    wording = SeasonWording(season, call.services.settings.site_url, call.asked_language)
    return SeasonView(
        **season.model_dump(include={"id", "format", "rest_days", "days_off", "weekdays_off"}),
        **season.setup.model_dump(include={"title", "game"}),
        url=wording.url(),
        status=season.status,
        starts_at=stamp(season.starts_at),
        champion=season.name(season.champion),
        contenders=[season.teams[team].name for team in season.contenders],
        teams=[
            SeasonTeam(
                **club.model_dump(include={"name", "colour", "withdrawn"}),
                players=[one.nick for one in season.members(team) if not one.is_reserve],
                reserve=[one.nick for one in season.members(team) if one.is_reserve],
            )
            for team, club in enumerate(season.teams)
        ],
        fixtures=[_fixture(wording, fixture) for fixture in season.fixtures],
        standings=[
            Standing(
                **asdict(line) | {"team": season.name(line.team)}, played=line.played, points=line.points
            )
            for line in standings.table(season)
        ],
        players=[
            SeasonPlayer(
                nick=one.nick, team=season.teams[one.team].name, matches=one.matches, figures=dict(one.totals)
            )
            for one in careers(season, seasons.results(call.services, season)).values()
        ],
        record=[
            {"kind": one.kind, "at": stamp(one.at), "fixture": one.fixture, **one.facts, "reason": one.reason}
            for one in season.record
        ],
    )


def erase(call: Call) -> Response:
    """Erase a season with all its matches and pages. This cannot be undone."""
    seasons.erase_season(call.services, call.season.id)
    return Response(204)


def _handler(
    use_case: seasons.SeasonUseCase[BaseModel], name: str, about: str
) -> Callable[[Call], SeasonLinks]:
    def handle(call: Call) -> SeasonLinks:
        season = use_case(call.services, call.season.id, call.attempt, _body(call, use_case.wanted))
        added = [season.channels[-1].id] if use_case is seasons.add_channel and season.channels else []
        return _links(call, season, added)

    handle.__name__, handle.__doc__ = name, about
    return handle


SEASON = "/api/seasons/{season}"
RULINGS: dict[str, tuple[str, seasons.SeasonUseCase, str]] = {  # type: ignore[type-arg]
    "move": ("POST", seasons.move, "Move a fixture that has not begun, or start it now."),
    "award": ("POST", seasons.award, "Award a fixture to one of its teams."),
    "replay": ("POST", seasons.replay, "Set a fixture's match aside, and have it played again."),
    "withdraw": ("POST", seasons.withdraw, "Withdraw a team. Its results stand, and the rest are awarded."),
    "crown": ("POST", seasons.crown, "Name the champion among three or more that share first place."),
    "roster": ("PUT", seasons.set_roster, "Change a team's roster between its matches."),
    "days-off": ("PUT", seasons.set_days_off, "Set the days off, for the matches that have not begun."),
    "forum": ("PUT", seasons.set_forum, "Set the forum's account and topics for the matches to come."),
    "reissue": ("POST", seasons.reissue, "Replace a link, in the season and in all its matches."),
    "add-master": ("POST", seasons.add_master, "Add a co-master to every match."),
    "remove-master": ("POST", seasons.remove_master, "Remove a co-master from every match."),
    "add-webhook": ("POST", seasons.add_channel, "Add a chat or webhook to the season and its matches."),
    "remove-webhook": ("POST", seasons.remove_channel, "Remove one from the season and its matches."),
}
ROUTES = [
    Route("POST", "/api/seasons", create, ("operator", "host"), NewSeason, 201),
    Route("GET", SEASON, view),
    Route("DELETE", SEASON, erase, ("director", "operator"), status=204),
    *(
        Route(
            method,
            f"{SEASON}/{path}",
            _handler(use_case, path.replace("-", "_"), about),
            ("director", "operator") if path == "reissue" else ("director",),
            use_case.wanted,
            replaces_link=path == "reissue",
        )
        for path, (method, use_case, about) in RULINGS.items()
    ),
]
