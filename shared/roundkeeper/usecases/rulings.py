"""The use cases that are one command on a match: a master's rulings, and joining and leaving.

Each is called as `pause(services, stored, attempt, wanted)`. A console form that asks before it acts runs the
same command within its own change, so that the question can show the outcome.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from pydantic import BaseModel

from roundkeeper.changes import Done, change, load
from roundkeeper.idempotency import Attempt
from roundkeeper.matches import forum, lobby, people, renaming, rulings, timing, tokens, undoing
from roundkeeper.matches.inputs import Ruling
from roundkeeper.matches.turn import Turn
from roundkeeper.models import Input, Json
from roundkeeper.services import Services
from roundkeeper.store.matches import Stored

W = TypeVar("W", bound=BaseModel)


@dataclass(frozen=True)
class UseCase(Generic[W]):
    """A command, and the model of what it is asked."""

    wanted: type[W]
    command: Callable[[Turn, W], None]

    def __call__(self, services: Services, stored: Stored, attempt: Attempt, wanted: W) -> Done:
        return change(services, stored, attempt, lambda turn: self.command(turn, wanted))


def settle_before_rolling(services: Services, stored: Stored, phase: str) -> Stored:
    """Enter the guesses that an unattended match's deadline would, if this phase's dice are waiting."""
    if not (stored.match and stored.match.forum.following == "unattended"):
        return stored
    from roundkeeper.usecases import inbox  # It brings the readers.

    inbox.settle_doubts(services, stored.match.id, tokens.system("follower"), phase)
    return load(services, stored.match.id)[0]


class _EndRound(UseCase[timing.EndRound]):
    def __call__(self, services: Services, stored: Stored, attempt: Attempt, wanted: timing.EndRound) -> Done:
        assert stored.match
        phase = stored.match.current if wanted.round is None else str(wanted.round)
        return super().__call__(services, settle_before_rolling(services, stored, phase), attempt, wanted)


join = UseCase(lobby.Newcomer, lobby.join)
line_up = UseCase(lobby.LineUp, lobby.line_up)
dismiss = UseCase(lobby.Someone, people.dismiss)
move_start = UseCase(lobby.NewStart, lobby.move_start)
cancel_start = UseCase(Ruling, lobby.cancel_start)
start = UseCase(Input, lambda turn, _: lobby.start(turn))

pause = UseCase(timing.Reopening, timing.pause)
resume = UseCase(timing.Resumption, timing.resume)
move_deadline = UseCase(timing.NewDeadline, timing.move_deadline)
set_days_off = UseCase(timing.DaysOff, timing.set_days_off)
set_wait = UseCase(timing.NewWait, timing.set_wait)
end_round = _EndRound(timing.EndRound, timing.end_round)

substitute = UseCase(people.Substitution, people.substitute)
withdraw = UseCase(people.Withdrawal, people.withdraw)
ask_to_leave = UseCase(people.Leaving, people.ask_to_leave)
reissue = UseCase(people.Reissue, people.reissue)
add_master = UseCase(people.CoMaster, people.add_master)
remove_master = UseCase(people.CoMaster, people.remove_master)
set_names = UseCase(people.OtherNames, people.set_names)
rename = UseCase(renaming.Renaming, renaming.rename)
set_spoilers = UseCase(forum.Spoilers, lambda turn, wanted: forum.set_spoilers(turn, wanted.spoilers))

take_back = UseCase(undoing.TakeBack, undoing.take_back)
cancel_timed = UseCase(Ruling, rulings.cancel_timed)
forfeit = UseCase(rulings.Forfeit, rulings.forfeit)
abandon = UseCase(Ruling, rulings.abandon)


def rule(services: Services, stored: Stored, attempt: Attempt, name: str, body: Json) -> Done:
    """Make one of the game's own rulings."""
    return change(services, stored, attempt, lambda turn: rulings.rule(turn, name, body))
