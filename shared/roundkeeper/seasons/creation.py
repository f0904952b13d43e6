"""Creating a season."""

import hashlib
from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import Annotated

from pydantic import Field

from roundkeeper import limits
from roundkeeper.games import registry
from roundkeeper.matches import calendar, colours, roster
from roundkeeper.matches.channels import ChannelRefused, ChannelSpec, new_channel
from roundkeeper.matches.creation import JUST_NOW_SECONDS, NewMatch, NewTeam
from roundkeeper.matches.inputs import Name, Sloppy, Title
from roundkeeper.matches.lobby import Newcomer
from roundkeeper.matches.model import Channel, Setup
from roundkeeper.matches.timing import FURTHEST_SECONDS, WEEKDAYS
from roundkeeper.models import Input, Json, Time, parse
from roundkeeper.refusal import Refused
from roundkeeper.seasons import draw, line_ups
from roundkeeper.seasons.model import Club, Format, Member, Season, SeasonRefused
from roundkeeper.seasons.turn import SeasonTurn
from roundkeeper.text import fold, one_line
from roundkeeper.times import read_time
from roundkeeper.words import Words

Address = Annotated[str, Field(max_length=limits.TOPIC_LENGTH)]
Days = Annotated[
    list[str],
    Field(max_length=limits.DAYS_OFF, description="Dates, or ranges such as 2026-12-31..2027-01-08."),
]
Weekdays = Annotated[
    list[Annotated[int, Field(ge=1, le=7)]], Field(max_length=len(WEEKDAYS), description="Monday is 1.")
]
NOT_FOR_A_SEASON = ("game", "teams", "signup", "starts_at")
"""Fields of a new match that the season decides itself."""


class NewClub(NewTeam):
    reserve: list[Newcomer] = Field(default_factory=list, max_length=limits.PEOPLE)
    topic: Address = Field("", description="With `following`: its closed topic.")


class NewSeason(Input):
    title: Title | None = None
    game: Annotated[str, Sloppy]
    format: Annotated[Format, Sloppy] = "league"
    teams: list[NewClub] = Field(min_length=2, max_length=limits.SEASON_TEAMS)
    starts_at: Time | None = Field(None, description="Its clock time is that of every start. Left out: now.")
    rest_days: int = Field(1, ge=0, le=60)
    days_off: Days = Field(default_factory=list)
    weekdays_off: Weekdays = Field(default_factory=list)
    co_masters: list[Name] = Field(default_factory=list, max_length=limits.MASTERS - 1)
    match: Json = Field(default_factory=dict, description="Any other fields of `POST /api/matches`.")
    following: Json | None = Field(None, description="As `PUT …/following` of a match, without `topics`.")
    topics: list[Address] = Field(
        default_factory=list,
        max_length=limits.SEASON_TOPICS,
        description="With `following`: open topics, each lent to one fixture at a time.",
    )


def match_settings(wanted: NewSeason) -> NewMatch:
    """What all of its matches share, as the request for a match that has no teams."""
    if field := next((name for name in NOT_FOR_A_SEASON if wanted.match.get(name)), None):
        raise SeasonRefused("invalid_request", "own_field", field=field)
    title = {"title": wanted.title} if wanted.title else {}
    return parse(NewMatch, wanted.match | title | {"game": wanted.game, "teams": [{}, {}]}, under="match")


def create(turn: SeasonTurn, wanted: NewSeason, w: Words) -> None:
    """Fill in a season that has only its id and its settings."""
    season, shared = turn.season, match_settings(wanted)
    set_days_off(season, wanted.days_off, [*wanted.weekdays_off, *shared.weekdays_off])
    for number, (given, colour) in enumerate(zip(wanted.teams, _colours(wanted.teams, w), strict=True)):
        typed = "" if roster.is_blank(given.name or "") else given.name
        name = team_name(typed or w("season.team_number", number=number + 1), season.teams)
        season.teams.append(Club(name=name, colour=colour, topic=one_line(given.topic)))
        for newcomer in given.players:
            enrol(turn, newcomer, number)
        for newcomer in given.reserve:
            enrol(turn, newcomer, number).is_reserve = True
    for newcomer in shared.reserve:
        enrol(turn, newcomer, None).is_reserve = True
    for pair in combinations(range(len(season.teams)), 2):
        line_ups.check_can_play(season, pair)
    season.masters.append(turn.with_link(Member(id="director", nick="")))
    for name in wanted.co_masters:
        add_master(turn, name)
    for spec in shared.webhooks:
        add_channel(turn, spec)
    season.fixtures = draw.fixtures(season.format, len(season.teams))


def blank(season_id: str, wanted: NewSeason, setup: Setup, salt: str, now: float) -> Season:
    """A season with its settings, for `create` to fill."""
    starts_at = int(now) if wanted.starts_at is None else int(read_time(wanted.starts_at))
    if starts_at < now - JUST_NOW_SECONDS:
        raise Refused("bad_time", "past")
    if starts_at > now + FURTHEST_SECONDS:
        raise Refused("bad_time", "far")
    return Season(
        id=season_id,
        created=now,
        salt=salt,
        format=wanted.format,
        setup=setup,
        starts_at=starts_at,
        rest_days=wanted.rest_days,
        teams=[],
        people=[],
        masters=[],
    )


def _colours(teams: Sequence[NewClub], w: Words) -> list[colours.Colour]:
    """A different colour for each team. In a match of two that are alike, the second plays in another."""
    chosen = [team.colour for team in teams]
    if twice := next((one for one in chosen if one and chosen.count(one) > 1), None):
        first, second, *_ = (
            team.name or number for number, team in enumerate(teams, 1) if team.colour == twice
        )
        raise SeasonRefused("bad_roster", "colour", colour=w(f"colour.{twice}"), first=first, second=second)
    free = (colour for colour in colours.PALETTE if colour not in chosen)
    return [colour or next(free) for colour in chosen]


def team_name(typed: str, others: Iterable[Club]) -> str:
    name = one_line(typed)
    if roster.is_blank(name):
        raise Refused("invalid_request", "blank_name")
    if any(fold(name) == fold(other.name) for other in others):
        raise SeasonRefused("bad_roster", "name", name=name)
    return name


def describe(season: Season, member: Member, newcomer: Newcomer) -> None:
    """Give a member the nick, names and role that were typed. No other's nick may look like theirs."""
    others = [one for one in season.people if one is not member and not one.has_left]
    try:
        member.nick = roster.new_nick(newcomer.nick, others)
    except Refused as refused:
        twin = next((one for one in others if one.nick == refused.details.get("other")), None)
        if twin and None not in (twin.team, member.team) and twin.team != member.team:
            teams = {"first": season.name(twin.team), "second": season.name(member.team)}
            raise SeasonRefused("nick_taken", "two_teams", nick=twin.nick, **teams) from None
        raise
    member.names = roster.other_names(newcomer.names, member.nick, ())
    member.role = roster.read_role(registry.game(season.setup.game), member.nick, newcomer.role)
    member.captain, member.bot = newcomer.captain, newcomer.bot


def enrol(turn: SeasonTurn, newcomer: Newcomer, team: int | None) -> Member:
    season = turn.season
    if len(season.people) >= limits.SEASON_PEOPLE:
        raise Refused("too_many", "people", limit=limits.SEASON_PEOPLE)
    member = Member(id=f"p{len(season.people) + 1}", nick="", team=team, joined=season.revision)
    describe(season, member, newcomer)
    season.people.append(member if member.bot else turn.with_link(member))
    return member


def add_master(turn: SeasonTurn, name: str) -> None:
    season = turn.season
    if len(season.masters) >= limits.MASTERS:
        raise Refused("too_many", "masters", limit=limits.MASTERS)
    season.revise()
    nick = roster.new_nick(name, season.masters)
    season.masters.append(turn.with_link(Member(id=f"m{season.revision}", nick=nick, joined=season.revision)))


def add_channel(turn: SeasonTurn, spec: ChannelSpec) -> None:
    season = turn.season
    if len(season.channels) >= limits.CHANNELS:
        raise ChannelRefused("too_many", "too_many", n=limits.CHANNELS)
    entropy = hashlib.sha256(f"{season.salt} channel {season.revision}".encode()).digest()
    adopt_channel(season, new_channel(spec, channel_id="", entropy=entropy, since=0))


def adopt_channel(season: Season, channel: Channel) -> None:
    """Add a channel. Its id is the season's revision, so a match can tell whether it has been offered it."""
    season.revise()
    own = {"id": str(season.revision), "since": len(season.events) + 1}
    season.channels.append(channel.model_copy(update=own))


def set_days_off(season: Season, days: Sequence[str], weekdays: Sequence[int]) -> None:
    season.days_off = sorted({day for typed in days for day in calendar.read_days(typed)})
    season.weekdays_off = sorted(set(weekdays))
    if len(season.days_off) > limits.DAYS_OFF:
        raise calendar.TimeRefused("bad_time", "days_many", limit=limits.DAYS_OFF)
    if len(season.weekdays_off) == len(WEEKDAYS):
        raise SeasonRefused("bad_time", "no_playing_day")
