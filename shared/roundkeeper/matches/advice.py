"""Which deadline is the sensible one, where a ruling would give another. The master chooses between them."""

from roundkeeper.matches import calendar
from roundkeeper.matches.model import Match

LEAST_NOTICE_SECONDS = 3600


def is_too_soon(match: Match, deadline: float, now: float) -> bool:
    """Whether a deadline is too near: under an hour away, or at chat pace half a round if that is less."""
    half_a_round = match.setup.round_minutes * 30 if match.setup.pace == "chat" else LEAST_NOTICE_SECONDS
    return deadline - now < min(half_a_round, LEAST_NOTICE_SECONDS)


def on_moving(match: Match, wanted: float, now: float) -> float:
    if not is_too_soon(match, wanted, now):
        return calendar.past_days_off(match, wanted)
    if match.setup.pace == "chat":
        return calendar.next_deadline(match, now)
    return calendar.daily_hour(match, now + LEAST_NOTICE_SECONDS)


def on_resuming(match: Match, deadline: float, now: float) -> float:
    """The deadline to suggest after a pause.

    The old one stays if the pause was shorter than the time left.
    """
    was_short = now - match.paused_at <= deadline - now
    if was_short and not is_too_soon(match, deadline, now):
        return calendar.past_days_off(match, deadline)
    return calendar.renewed(match, deadline, now)


def on_days_off(before: Match, after: Match, deadline: float, now: float) -> float:
    """The deadline to suggest when the days off change.

    It is the first day off that was taken back, if a whole round still fits before its hour.
    """
    hour = calendar.next_deadline(after, now)
    while hour < deadline:
        if calendar.is_day_off(before, hour):
            return hour
        hour = calendar.next_deadline(after, hour)
    return calendar.past_days_off(after, deadline)
