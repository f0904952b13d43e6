"""When a fixture starts."""

from datetime import date, datetime, timedelta

from roundkeeper.matches.calendar import local
from roundkeeper.seasons.model import Fixture, Season

LEEWAY_SECONDS = 120
"""A match that ends at the season's hour does so a moment after it, which must not cost a further day."""


def is_day_off(season: Season, day: date) -> bool:
    return day.isoformat() in season.days_off or day.isoweekday() in season.weekdays_off


def next_hour(season: Season, earliest: float) -> float:
    """The first time from `earliest` on that shows the season's hour of starting, on a playing day."""
    hour, day = local(season.setup, season.starts_at).timetz(), local(season.setup, earliest).date()
    while (start := datetime.combine(day, hour).timestamp()) < earliest or is_day_off(season, day):
        day += timedelta(days=1)
    return start


def _others(season: Season, fixture: Fixture) -> list[Fixture]:
    """The other fixtures of its two teams."""
    teams = set(fixture.known_teams)
    return [one for one in season.fixtures if one is not fixture and teams.intersection(one.known_teams)]


def is_ready(season: Season, fixture: Fixture) -> bool:
    """Whether both teams are known and free. A team plays one match at a time, in the order of the draw."""
    return None not in fixture.teams and not any(
        one.outcome is None and (one.number < fixture.number or one.match) for one in _others(season, fixture)
    )


def start_of(season: Season, fixture: Fixture) -> float | None:
    """When the fixture starts, or None while that depends on another fixture or on the director."""
    if fixture.match:
        return fixture.match.starts_at
    if fixture.outcome or not is_ready(season, fixture):
        return None
    last_played = (
        played.ended or one.outcome.at
        for one in _others(season, fixture)
        if one.outcome
        for played in one.matches
        if played.round is not None
    )
    own = (played.ended or fixture.not_before for played in fixture.earlier if played.round is not None)
    free = max((*last_played, *own), default=None)
    freed = max((one.outcome.at for one in _others(season, fixture) if one.outcome), default=0)
    earliest = max(fixture.not_before, freed)
    if fixture.moved_to is not None and fixture.moved_to >= earliest:
        return fixture.moved_to
    rested = 0.0
    if free is not None:
        rested = (local(season.setup, free - LEEWAY_SECONDS) + timedelta(days=season.rest_days)).timestamp()
    return next_hour(season, max(season.starts_at, earliest, rested))
