"""The master's rulings on the game itself, and on its end."""

from random import Random
from typing import Annotated

from pydantic import Field

from roundkeeper import limits
from roundkeeper.games.protocol import Team
from roundkeeper.games.steps import Step
from roundkeeper.matches import entries
from roundkeeper.matches.inputs import Ruling, Sloppy
from roundkeeper.matches.kinds import Kind
from roundkeeper.matches.model import Timed
from roundkeeper.matches.payloads import Ruled
from roundkeeper.matches.timing import future_time
from roundkeeper.matches.turn import Turn
from roundkeeper.models import Json, parse
from roundkeeper.refusal import Refused
from roundkeeper.text import fold, one_line
from roundkeeper.times import stamp

RANDOM_SHARE = 0.8
"""A random time falls in this first part of what is left of the round, so that players can still answer."""


class Timing(Ruling):
    at: str | None = Field(None, description="A time, or `random`. It stays secret until it comes.")
    written_at: str | None = Field(None, description="When it was announced on the forum, in place of `at`.")


class Forfeit(Ruling):
    team: Annotated[Team, Sloppy] = Field(description="The team that gives up.")


def rule(turn: Turn, name: str, body: Json) -> None:
    """Make one of the game's own rulings: now, or at a time that is kept secret."""
    if name not in turn.game.rulings:
        raise Refused("not_found")
    ours = ("reason", "at", "written_at") if name in turn.game.timed_rulings else ("reason",)
    timing = parse(Timing, {field: body[field] for field in ours if field in body})
    own = parse(turn.game.rulings[name], {k: v for k, v in body.items() if k not in ours})
    given = own.model_dump(mode="json", by_alias=True, exclude_unset=True)
    if timing.at is None:
        carry_out(turn, name, given, timing.reason, _made_in_time(turn, name, timing.written_at))
    elif timing.written_at is None:
        turn.before_deadline()
        _schedule(turn, name, given, timing.at, timing.reason)
    else:
        raise Refused("invalid_request", "two_times")


def _made_in_time(turn: Turn, name: str, written_at: str | None) -> float | None:
    """Refuses a ruling that comes too late. Gives the time at which the forum saw it, if that is known."""
    if name in turn.game.waiting_rulings:
        turn.before_dice()
    else:
        turn.before_deadline()
    written = None if written_at is None else entries.past_time(turn, written_at)
    if name in turn.game.timed_rulings and entries.is_late(turn, written or turn.arrival):
        raise Refused("round_closed", "written_late" if written else "untimed")
    return written


def carry_out(turn: Turn, name: str, body: Json, reason: str | None, written: float | None = None) -> None:
    match = turn.match
    turn.take(Step(do="rule", ruling=name, body=body))
    entry = turn.log(Kind.RULED, reason=reason, ruling=name)
    if written:
        Ruled(written_at=stamp(written)).add_to(entry)
    if name in turn.game.timed_rulings:
        turn.running().ruled[name] = written or turn.arrival
    if turn.game.interlude(turn.state) and match.held is None:
        match.held = match.phase
        turn.open_phase(turn.now)


def _schedule(turn: Turn, name: str, body: Json, at: str, reason: str | None) -> None:
    match, random = turn.match, fold(at) == "random"
    if len(match.timed) >= limits.TIMED_RULINGS:
        raise Refused("too_many", "timed", limit=limits.TIMED_RULINGS)
    if random and match.paused:
        raise Refused("paused")
    left = turn.running().deadline - turn.now
    time = (
        turn.now + Random(turn.fresh("time")).random() * left * RANDOM_SHARE
        if random
        else future_time(turn, at)
    )
    match.timed.append(Timed(at=time, random=random, ruling=name, body=body, reason=one_line(reason or "")))
    match.timed.sort(key=lambda timed: timed.at)
    turn.log(Kind.TIMED, reason, ruling=name, at="random" if random else stamp(time))


def cancel_timed(turn: Turn, ruling: Ruling) -> None:
    if turn.match.timed:
        turn.match.timed = []
        turn.log(Kind.TIMED_CANCELLED, ruling.reason)


def forfeit(turn: Turn, ruling: Forfeit) -> None:
    turn.take(Step(do="forfeit", team=ruling.team))
    turn.log(Kind.FORFEITED, reason=ruling.reason, team=ruling.team)


def abandon(turn: Turn, ruling: Ruling) -> None:
    """End the match with no result. It needs no step of the game, so it works on a match that is stuck."""
    if turn.match.over:
        raise Refused("match_over")
    turn.match.abandoned = True
    turn.log(Kind.ABANDONED, reason=ruling.reason)
