"""The director's rulings on fixtures and teams. Each is public, with its reason."""

from typing import Annotated

from pydantic import Field

from roundkeeper import limits
from roundkeeper.matches import calendar, colours
from roundkeeper.matches.inputs import Name, Ruling, Sloppy
from roundkeeper.matches.lobby import Newcomer
from roundkeeper.matches.timing import FURTHEST_SECONDS
from roundkeeper.models import Time
from roundkeeper.refusal import Refused
from roundkeeper.seasons import creation, line_ups, progress, timetable
from roundkeeper.seasons.model import Fixture, Member, Season, SeasonRefused
from roundkeeper.seasons.results import strike_off
from roundkeeper.seasons.turn import SeasonTurn
from roundkeeper.text import find_name, fold, one_line
from roundkeeper.times import read_time, stamp


class OnFixture(Ruling):
    fixture: int = Field(description="Its `number`.")


class FixtureMove(OnFixture):
    starts_at: Time | None = Field(None, description="Left out: now.")


class Award(OnFixture):
    team: Name = Field(description="The winner's name.")


class OnTeam(Ruling):
    team: Name = Field(description="Its name.")


class Listed(Newcomer):
    was: str | None = Field(None, description="Their nick so far, if it changes.")


class NewRoster(OnTeam):
    """A team's new roster. Whoever is not listed leaves the season."""

    name: Name | None = None
    colour: Annotated[colours.Colour | None, Sloppy] = None
    players: list[Listed] = Field(max_length=limits.PEOPLE)
    reserve: list[Listed] = Field(default_factory=list, max_length=limits.PEOPLE)


class SeasonDaysOff(Ruling):
    days: creation.Days
    weekdays: creation.Weekdays = Field(default_factory=list)


def find_team(season: Season, name: str) -> int:
    index = find_name([club.name for club in season.teams], name)
    if index is None:
        raise SeasonRefused("invalid_request", "team", name=one_line(name)[:80])
    return index


def _why(ruling: Ruling) -> str:
    return one_line(ruling.reason or "")


def _retime(season: Season, fixture: Fixture, start: float, reason: str) -> None:
    if played := fixture.match:
        season.revision += 1
        played.starts_at, played.moved, played.why_moved = start, season.revision, reason


def move(turn: SeasonTurn, ruling: FixtureMove) -> None:
    """Move a fixture's start. If its teams are not free by then, it starts as it would have done."""
    season, fixture = turn.season, turn.season.fixture(ruling.fixture)
    if fixture.outcome or (fixture.match and (fixture.match.has_begun(turn.now) or fixture.match.is_over)):
        raise SeasonRefused("already_started", "fixture")
    if ruling.starts_at is None:
        if not timetable.is_ready(season, fixture):
            raise SeasonRefused("not_started", "not_ready")
        start = turn.now
    else:
        start = int(read_time(ruling.starts_at))
        if not turn.now < start <= turn.now + FURTHEST_SECONDS:
            raise Refused("bad_time", "past" if start <= turn.now else "far")
        if timetable.is_day_off(season, calendar.local(season.setup, start).date()):
            raise SeasonRefused("bad_time", "day_off")
    fixture.moved_to = start
    _retime(season, fixture, start, _why(ruling))
    season.tell("moved", turn.now, fixture, _why(ruling), starts_at=stamp(start))


def is_final(season: Season, fixture: Fixture, now: float) -> bool:
    """Whether a match that rests on the fixture's result has begun, even one that was set aside since."""
    later = [
        one
        for one in season.fixtures
        if fixture.number in one.fed_by or (one.is_play_off and not fixture.is_play_off)
    ]
    return any(
        any(played.round is not None for played in one.matches)
        or (one.match is not None and one.match.has_begun(now))
        or is_final(season, one, now)
        for one in later
    )


def _reopen(season: Season, fixture: Fixture, now: float) -> None:
    """Take back all that was concluded from the fixture's result."""
    if None in fixture.teams:
        raise SeasonRefused("not_started", "unknown_teams")
    if is_final(season, fixture, now):
        raise SeasonRefused("already_started", "final")
    season.champion, season.contenders = None, []
    if (last := season.fixtures[-1]).is_play_off and last is not fixture:
        progress.annul(season, last, "")
        season.dropped += season.fixtures.pop().earlier


def award(turn: SeasonTurn, ruling: Award) -> None:
    season, fixture = turn.season, turn.season.fixture(ruling.fixture)
    winner = find_team(season, ruling.team)
    _reopen(season, fixture, turn.now)
    if winner not in fixture.teams:
        raise SeasonRefused("invalid_request", "not_in_fixture", name=season.name(winner))
    progress.award(season, fixture, winner, _why(ruling), turn.now)
    season.tell("awarded", turn.now, fixture, _why(ruling), winner=season.name(winner))


def replay(turn: SeasonTurn, ruling: OnFixture) -> None:
    season, fixture = turn.season, turn.season.fixture(ruling.fixture)
    played = fixture.match
    if not (fixture.outcome or (played and (played.has_begun(turn.now) or played.is_over))):
        raise SeasonRefused("not_started", "nothing_to_replay")
    if any(season.teams[team].withdrawn for team in fixture.known_teams):
        raise SeasonRefused("invalid_request", "withdrawn")
    _reopen(season, fixture, turn.now)
    progress.annul(season, fixture, _why(ruling))
    fixture.moved_to, fixture.not_before = None, turn.now
    season.tell("replayed", turn.now, fixture, _why(ruling))


def withdraw(turn: SeasonTurn, ruling: OnTeam) -> None:
    """Withdraw a team. Its results stand, and the season then awards the rest of its fixtures."""
    season, team = turn.season, find_team(turn.season, ruling.team)
    club = season.teams[team]
    if season.champion is not None:
        raise SeasonRefused("match_over", "season")
    if club.withdrawn:
        return
    if sum(not other.withdrawn for other in season.teams) == 1:
        raise SeasonRefused("invalid_request", "last_team")
    club.withdrawn = True
    season.tell("withdrawn", turn.now, reason=_why(ruling), team=club.name)


def crown(turn: SeasonTurn, ruling: OnTeam) -> None:
    """Name the champion among three or more teams that share first place."""
    season, team = turn.season, find_team(turn.season, ruling.team)
    if team not in season.contenders:
        raise SeasonRefused("invalid_request", "no_contender", name=season.name(team))
    season.tell("crowned", turn.now, reason=_why(ruling), team=season.name(team))
    progress.crown(season, team, turn.now)


def set_roster(turn: SeasonTurn, ruling: NewRoster) -> None:
    """Set a team's people, name and colour.

    It may leave the team unable to play, since teams that must be equal change one at a time.
    """
    season, team = turn.season, find_team(turn.season, ruling.team)
    club, played, before = season.teams[team], season.current_match(team), season.model_copy(deep=True)
    if played and played.has_begun(turn.now):
        raise SeasonRefused("already_started", "roster", name=club.name)
    others = [other for other in season.teams if other is not club]
    club.name = creation.team_name(ruling.name, others) if ruling.name is not None else club.name
    if any(other.colour == ruling.colour for other in others):
        raise SeasonRefused("bad_roster", "colour_taken")
    club.colour = ruling.colour or club.colour
    _list_people(turn, team, ruling)
    if season == before:
        return
    season.revise(team)
    club.lined_up = season.revision
    if played and line_ups.obstacle(season, played.teams) and (fixture := season.fixture_of(played.id)):
        progress.annul(season, fixture, _why(ruling))
    nicks = [member.nick for member in season.members(team) if not member.is_reserve]
    season.tell("roster", turn.now, reason=_why(ruling), team=club.name, players=nicks)


def _list_people(turn: SeasonTurn, team: int, ruling: NewRoster) -> None:
    """Replace the team's people by those listed. All are taken off first, so two can swap their nicks."""
    season = turn.season
    former = {fold(member.nick): member for member in season.members(team)}
    for member in former.values():
        member.has_left = True
    listed = [*ruling.players, *ruling.reserve]
    renamed = {index: former.pop(fold(one.was), None) for index, one in enumerate(listed) if one.was}
    for index, one in enumerate(listed):
        if index in renamed and renamed[index] is None:
            raise Refused("unknown_player", nick=one_line(one.was or "")[:60])
        known: Member | None = renamed.get(index) or former.pop(fold(one.nick), None)
        member = known or creation.enrol(turn, one, team)
        creation.describe(season, member, one)
        member.has_left, member.is_reserve = False, index >= len(ruling.players)
        if member.bot:
            member.link = ""
        elif not member.link:
            turn.with_link(member)
    for member in former.values():
        strike_off(member)


def set_days_off(turn: SeasonTurn, ruling: SeasonDaysOff) -> None:
    """Set the season's days off. A match that has begun keeps its own, which its console changes."""
    season = turn.season
    before = season.days_off, season.weekdays_off
    creation.set_days_off(season, ruling.days, ruling.weekdays)
    if before == (season.days_off, season.weekdays_off):
        return
    season.revise()
    for fixture in season.fixtures:
        played = fixture.match
        start = played.starts_at if played else fixture.moved_to
        is_open = not fixture.outcome and not (played and (played.has_begun(turn.now) or played.is_over))
        if start and is_open and timetable.is_day_off(season, calendar.local(season.setup, start).date()):
            fixture.moved_to = timetable.next_hour(season, start)
            _retime(season, fixture, fixture.moved_to, _why(ruling))
    season.tell("days_off", turn.now, reason=_why(ruling), days=season.days_off, weekdays=season.weekdays_off)
