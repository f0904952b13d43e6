"""What an unattended match does at its deadline: the dice are rolled, or they wait for a named cause."""

from collections.abc import Sequence
from dataclasses import dataclass

from roundkeeper.following.record import Following
from roundkeeper.matches import timing, waiting
from roundkeeper.matches.model import Phase, WaitCause
from roundkeeper.matches.turn import Turn

UNREAD_TOLD_SECONDS = 600
LONG_OUTAGE_SECONDS = 3600
RECOVERY_SECONDS = 900
"""An outage that ended no earlier than this before the deadline left the players no time to write."""
FOR_THE_MASTER = ("nobody", "outage")
"""These waits end only when the master rolls or reopens."""


@dataclass(frozen=True)
class Wait:
    cause: WaitCause
    until: float | None = None
    """When the dice are rolled anyway."""


def for_doubts(following: Following, deadline: float, seen: Sequence[float], now: float) -> Wait | None:
    """The wait that open doubts cause, or None. `seen` has the time at which each was first read."""
    if not seen:
        return None
    if following.doubt_minutes is None:
        return Wait("doubt")
    until = min(max(seen), deadline) + following.doubt_minutes * 60
    return Wait("doubt", until) if now < until else None


def roll_or_wait(turn: Turn, following: Following) -> None:
    """End the round, unless no person has moved, or someone has not and the forum had an outage.

    It is the last step, once every topic is read and every doubt settled. Bots do not count.
    """
    phase, seats = turn.running(), turn.match.seats
    people = [seat for seat in turn.game.expected(turn.state) if not seats[seat].bot]
    absent = [seat for seat in people if turn.game.standing(turn.state, seat) is None]
    if people and absent == people:
        waiting.tell(turn, "nobody")
    elif absent and _had_outage(following, phase):
        waiting.tell(turn, "outage")
    else:
        timing.end_round(turn, timing.EndRound())


def _had_outage(following: Following, phase: Phase) -> bool:
    if following.outage is None:
        return False
    began, ended = following.outage
    lost = min(ended, phase.deadline) - max(began, phase.opened or 0)
    return lost > LONG_OUTAGE_SECONDS and ended >= phase.deadline - RECOVERY_SECONDS
