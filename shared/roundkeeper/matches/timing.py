"""The master's rulings on time."""

from typing import Annotated

from pydantic import Field

from roundkeeper import limits
from roundkeeper.matches import calendar
from roundkeeper.matches.inputs import RoundId, Ruling
from roundkeeper.matches.kinds import Kind
from roundkeeper.matches.model import Setup
from roundkeeper.matches.turn import Turn
from roundkeeper.models import Json, Time
from roundkeeper.refusal import Refused
from roundkeeper.times import read_time, stamp

FURTHEST_SECONDS = 366 * calendar.DAY_SECONDS
WEEKDAYS = range(1, 8)
WaitMinutes = Annotated[int, Field(ge=0, le=720, description="How long the dice wait for the master.")]
Weekdays = Annotated[list[Annotated[int, Field(ge=1, le=7)]], Field(max_length=len(WEEKDAYS))]


class Reopening(Ruling):
    reopen: bool = Field(False, description="While the dice wait, open the round for posting again.")


class NewDeadline(Reopening):
    deadline: Time


class Resumption(Ruling):
    deadline: Time | None = Field(None, description="Left out: at least a whole round's time from now.")


class DaysOff(Reopening):
    days: list[str] = Field(
        max_length=limits.DAYS_OFF,
        description="All of them, as dates in the match's zone or ranges such as 2026-12-31..2027-01-08.",
    )
    weekdays: Weekdays | None = Field(
        None, description="Off every week; Monday is 1. Left out: as they were."
    )
    deadline: Time | None = Field(
        None, description="For the open round. Left out: it moves only if its day is now off."
    )


class NewWait(Ruling):
    wait_minutes: WaitMinutes


class EndRound(Ruling):
    round: RoundId | None = Field(None, description="If given, a repeat cannot end the next round too.")


def future_time(turn: Turn, typed: str) -> float:
    time = int(read_time(typed))
    if time <= turn.now:
        raise Refused("bad_time", "past")
    if time > turn.now + FURTHEST_SECONDS:
        raise Refused("bad_time", "far")
    return time


def _reopening(turn: Turn, ruling: Reopening) -> Json:
    """The log's fields for a ruling that reopens posting. Refuses any other ruling after the deadline."""
    if ruling.reopen and turn.match.dice_wait(turn.arrival):
        return {"reopened": True}
    turn.before_deadline()
    return {}


def pause(turn: Turn, ruling: Reopening) -> None:
    """Players may go on posting; only the clock stops."""
    reopening = _reopening(turn, ruling)
    if not turn.match.paused:
        turn.match.paused, turn.match.paused_at = True, turn.now
        turn.log(Kind.PAUSED, ruling.reason, **reopening)


def resume(turn: Turn, ruling: Resumption) -> None:
    phase = turn.running()
    if not turn.match.paused:
        return
    turn.match.paused = False
    if ruling.deadline is None:
        turn.renew_deadline(turn.now)
    else:
        turn.set_deadline(future_time(turn, ruling.deadline))
    turn.log(Kind.RESUMED, ruling.reason, deadline=stamp(phase.deadline))


def move_deadline(turn: Turn, ruling: NewDeadline) -> None:
    reopening = _reopening(turn, ruling)
    if turn.match.paused:
        raise Refused("paused")
    deadline = future_time(turn, ruling.deadline)
    if deadline != turn.running().deadline:
        turn.set_deadline(deadline)
        turn.log(Kind.DEADLINE_MOVED, ruling.reason, deadline=stamp(deadline), **reopening)


def read_weekdays(setup: Setup, weekdays: list[int]) -> list[int]:
    """The weekly days off, in order. Only a daily match has any, and it needs a day to play on."""
    if setup.pace != "daily":
        raise Refused("bad_time", "not_daily")
    if len(set(weekdays)) == len(WEEKDAYS):
        raise calendar.TimeRefused("bad_time", "whole_week")
    return sorted(set(weekdays))


def set_days_off(turn: Turn, ruling: DaysOff) -> None:
    """Set the days on which no round closes. Taking a day back moves the deadline only if one is given."""
    match = turn.match
    if match.over:
        raise Refused("match_over")
    weekdays = read_weekdays(match.setup, match.weekdays_off if ruling.weekdays is None else ruling.weekdays)
    days = _days_ahead(turn, ruling.days)
    is_new = (days, weekdays) != (_days_ahead(turn, match.days_off), match.weekdays_off)
    match.days_off, match.weekdays_off = days, weekdays
    effect = _follow_days_off(turn, ruling) if is_new or ruling.reopen or ruling.deadline else {}
    if is_new or effect:
        turn.log(Kind.DAYS_OFF, ruling.reason, days=days, weekdays=weekdays, **effect)


def _days_ahead(turn: Turn, typed: list[str]) -> list[str]:
    """The typed days off that are still ahead. A past day is dropped if it was off, and refused if new."""
    days = {day for one in typed for day in calendar.read_days(one)}
    today, furthest = (
        calendar.local(turn.match.setup, turn.now + ahead).date().isoformat()
        for ahead in (0, FURTHEST_SECONDS)
    )
    for day in sorted(days - set(turn.match.days_off)):
        if not today <= day <= furthest:
            raise Refused("bad_time", "past" if day < today else "far")
    if len(ahead := sorted(day for day in days if day >= today)) > limits.DAYS_OFF:
        raise calendar.TimeRefused("bad_time", "days_many", limit=limits.DAYS_OFF)
    return ahead


def _follow_days_off(turn: Turn, ruling: DaysOff) -> Json:
    """Move the open round's deadline as the new days off need, and give what the log says of it."""
    match, deadline = turn.match, turn.match.deadline
    if deadline is None:
        if ruling.deadline is not None:
            raise Refused("paused" if match.paused else "not_started")
        return {}
    is_closed = deadline <= turn.arrival
    if is_closed and not ruling.reopen and ruling.deadline is None:
        return {"stays_closed": True} if calendar.is_day_off(match, deadline) else {}
    reopening = _reopening(turn, ruling)
    if ruling.deadline is not None:
        wanted = future_time(turn, ruling.deadline)
    else:
        wanted = (
            calendar.next_deadline(match, turn.now) if is_closed else calendar.past_days_off(match, deadline)
        )
    if wanted == deadline:
        return {}
    turn.set_deadline(wanted)
    return {"deadline": stamp(wanted), **reopening}


def set_wait(turn: Turn, ruling: NewWait) -> None:
    """Set how long the dice wait. It applies to a wait that has begun too, and so may end it."""
    match = turn.match
    if not match.in_lobby:
        turn.before_dice()
    if match.setup.moves == "forum":
        raise calendar.TimeRefused("bad_time", "forum")
    if ruling.wait_minutes != match.setup.wait_minutes:
        match.setup.wait_minutes = ruling.wait_minutes
        turn.log(Kind.WAIT_CHANGED, ruling.reason, wait_minutes=ruling.wait_minutes)


def end_round(turn: Turn, ruling: EndRound) -> None:
    """End the open phase now, or let the dice stop waiting."""
    phase = turn.running()
    if ruling.round is not None and str(ruling.round) != phase.id:
        raise Refused("round_closed")
    if turn.match.paused:
        raise Refused("paused")
    if phase.scheduled is None:
        turn.log(Kind.ROUND_ENDED, reason=ruling.reason, early=turn.now < phase.deadline)
        turn.end_early()
