"""Telling the chats that the dice wait: when the wait begins, and in a forum match on the days after."""

from roundkeeper.matches.calendar import DAY_SECONDS
from roundkeeper.matches.kinds import Kind
from roundkeeper.matches.model import Match, WaitCause
from roundkeeper.matches.sight import sight
from roundkeeper.matches.turn import Turn
from roundkeeper.times import stamp

REPEATS = 3


def days_waited(match: Match, now: float) -> int:
    """Whole days for which the dice of a forum match have waited."""
    return int((now - match.deadline) // DAY_SECONDS) if match.deadline and match.dice_wait(now) else 0


def told_at(match: Match, grace: float) -> float | None:
    """When the referee next tells of the wait. In an unattended match the follower is the first to."""
    phase = match.phase
    if phase is None or not match.dice_wait(phase.deadline):
        return None
    if not phase.wait_began and match.forum.following != "unattended":
        return phase.deadline + grace
    if match.setup.moves == "forum" and match.channels and phase.wait_days < REPEATS:
        return phase.deadline + (phase.wait_days + 1) * DAY_SECONDS
    return None


def missing(turn: Turn) -> list[str]:
    seen = sight(turn.game, turn.rules, turn.state, turn.match.setup.teams)
    return [nick for nick in seen.expected if nick not in seen.moved]


def tell(turn: Turn, cause: WaitCause | None = None, until: float | None = None) -> None:
    """Log the wait, unless that has been done for this cause and day. With no `cause` it keeps its own."""
    match, phase = turn.match, turn.running()
    cause, days = cause or phase.wait_cause, days_waited(match, turn.now)
    if phase.wait_began and cause == phase.wait_cause and min(days, REPEATS) <= phase.wait_days:
        return
    phase.wait_began, phase.wait_cause, phase.wait_days = True, cause, days
    if match.setup.moves != "forum":
        until = phase.deadline + match.wait_seconds
    more = {name: value for name, value in {"cause": cause, "days": days}.items() if value}
    times = {"deadline": stamp(phase.deadline), "until": stamp(until) if until else None}
    turn.log(Kind.WAIT_BEGAN, None, audience=None, missing=missing(turn), **times, **more)
