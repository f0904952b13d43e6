"""When rounds close."""

import re
from collections.abc import Iterable
from datetime import date, datetime, time, timedelta
from itertools import groupby
from zoneinfo import ZoneInfo, available_timezones

from roundkeeper import limits
from roundkeeper.matches.model import Match, Phase, Setup
from roundkeeper.refusal import Refused
from roundkeeper.text import fold
from roundkeeper.times import YEARS

LEAST_ROUND_SECONDS = 6 * 3600
DAY_SECONDS = 24 * 3600
MOSCOW = "Europe/Moscow"


class TimeRefused(Refused):
    section = "time"


def next_deadline(match: Match, opened: float) -> float:
    if match.setup.pace == "chat":
        return int(opened) + match.setup.round_minutes * 60
    return daily_hour(match, opened + LEAST_ROUND_SECONDS)


def next_opening(match: Match, closed: Phase, now: float) -> float:
    """The time from which the next phase's deadline is counted.

    After an early end, a phase at daily pace gets a whole day.
    """
    was_early = closed.deadline < (closed.scheduled or 0)
    return now + DAY_SECONDS - LEAST_ROUND_SECONDS if was_early and match.setup.pace == "daily" else now


def renewed(match: Match, deadline: float, since: float) -> float:
    """A deadline that leaves at least a whole round's time from `since`, and is no earlier than it was."""
    return past_days_off(match, max(deadline, next_deadline(match, since)))


def deadline_after(match: Match, deadline: float) -> float:
    """The deadline that usually follows this one. The master of a forum match is taken to roll at once."""
    return next_deadline(match, deadline + match.setup.wait_minutes * 60)


def daily_hour(match: Match, earliest: float) -> float:
    """The first time from `earliest` on that the match's own clock shows its hour on a playing day."""
    setup = match.setup
    day = local(setup, earliest).date()
    while True:
        deadline = datetime.combine(day, time.fromisoformat(setup.hour), ZoneInfo(setup.timezone)).timestamp()
        if deadline >= earliest and not is_day_off(match, deadline):
            return deadline
        day += timedelta(days=1)


def is_day_off(match: Match, moment: float) -> bool:
    day = local(match.setup, moment).date()
    return day.isoformat() in match.days_off or day.isoweekday() in match.weekdays_off


def past_days_off(match: Match, deadline: float) -> float:
    return daily_hour(match, deadline) if is_day_off(match, deadline) else deadline


def ranges(days: Iterable[str]) -> list[list[date]]:
    """Sorted days, in runs that have no gap."""
    numbered = enumerate(map(date.fromisoformat, days))
    runs = groupby(numbered, lambda pair: pair[1].toordinal() - pair[0])
    return [[day for _, day in run] for _, run in runs]


def local(setup: Setup, moment: float) -> datetime:
    return datetime.fromtimestamp(moment, ZoneInfo(setup.timezone))


def read_hour(typed: str) -> str:
    found = re.fullmatch(r"([01]?[0-9]|2[0-3])(?:[:.]([0-5][0-9]))?", fold(typed))
    if not found:
        raise Refused("bad_time", "hour", typed=typed[:40])
    return f"{int(found[1]):02}:{found[2] or '00'}"


def read_zone(typed: str) -> str:
    if typed == MOSCOW:
        return typed
    wanted = fold(typed.replace("_", ""))
    for zone in available_timezones() - {"localtime", "Factory"}:
        if fold(zone.replace("_", "")) == wanted:
            return zone
    raise Refused("bad_time", "timezone", typed=typed[:40])


def read_day(typed: str) -> date:
    """A typed date: `2026-12-31` or `31.12.2026`. Slashes are refused, since their order is ambiguous."""
    dotted = re.fullmatch(r"([0-9]{1,2})\.([0-9]{1,2})\.([0-9]{4})", fold(typed))
    try:
        return date(*map(int, reversed(dotted.groups()))) if dotted else date.fromisoformat(fold(typed))
    except ValueError:
        raise Refused("bad_time", "day", typed=typed[:40]) from None


def read_days(typed: str) -> list[str]:
    """A day, or a range such as `2026-12-31..2027-01-08` with both its ends."""
    first, is_range, last = typed.partition("..")
    start = read_day(first)
    length = (read_day(last) - start).days + 1 if is_range else 1
    if length < 1:
        raise TimeRefused("bad_time", "days_order")
    if length > limits.DAYS_OFF:
        raise TimeRefused("bad_time", "days_many", limit=limits.DAYS_OFF)
    return [(start + timedelta(days=ahead)).isoformat() for ahead in range(length)]


def read_moment(zone: str, day: str, hour: str) -> float:
    """The time for a day and a clock time in a zone. One that the clocks skip or show twice is refused."""
    moment = datetime.combine(read_day(day), time.fromisoformat(read_hour(hour)), ZoneInfo(zone))
    if moment.year not in YEARS:
        raise Refused("bad_time", "day", typed=day[:40])
    if moment.utcoffset() != moment.replace(fold=1).utcoffset():
        raise Refused("bad_time", "clock_change")
    return moment.timestamp()
