"""How far a channel has got, and the retry policy that moves it on. Pure."""

from typing import Any

from pydantic import Field

from roundkeeper.models import Model
from roundkeeper.webhooks.calls import Cause, Outcome

HOUR = 3600
DAY = 24 * HOUR
BACKOFF = (5, 30, 120, 600, 1800, HOUR, 2 * HOUR, 4 * HOUR, 6 * HOUR)
"""Seconds after each failure in a row; the last one repeats."""
JITTER = 0.2
GIVE_UP_AFTER = 4 * DAY
"""How long a notice is retried. It also gets the whole of `BACKOFF`, in case the stack itself was down."""
LONGEST_WAIT = DAY
"""The most that a receiver's Retry-After is obeyed for."""
LOSSES_TO_STOP = 3
"""So many notices given up in a row switch the channel off."""


class Failure(Model):
    cause: Cause
    code: int = 0


class Progress(Model):
    done: int = -1
    """Every notice up to this number was delivered, or is in `lost`."""
    lost: dict[int, Failure] = Field(default_factory=dict)
    losses_in_row: int = 0
    part: int = 0
    """How many parts of the next notice are out. The five fields below are about the part that is not."""
    current: int | None = None
    """The number of its notice, once an attempt has failed."""
    attempts: int = 0
    first_attempt: float = 0
    failure: Failure | None = None
    retry: float = 0
    stopped: Failure | None = None
    """Why the channel is switched off. Its notices wait."""
    chat: str = ""
    """Replaces the channel's own, after Telegram has moved the chat."""
    urged: str = ""
    """The master's latest request to try again that has been obeyed."""
    hops: int = 0
    """How many times in a row the courier has sent itself a hint."""

    def but(self, **changes: Any) -> "Progress":
        return self.model_copy(update=changes)

    def urged_by(self, request: str) -> "Progress":
        """The progress after a master asks for a try now: switched on, with no wait.

        A request counts once.
        """
        if request == self.urged:
            return self
        return self.but(urged=request, stopped=None, retry=0, attempts=0, losses_in_row=0, chat="")

    def ready(self, now: float) -> bool:
        # The table keeps due times to the millisecond.
        return not self.stopped and round(self.retry, 3) <= round(now, 3)

    def after(self, outcome: Outcome, number: int, parts: int, now: float, chance: float) -> "Progress":
        """Take in the outcome of an attempt at notice `number`. `chance`, from 0 to 1, is the jitter."""
        if outcome.cause is None:
            return self._at(self.part + 1) if self.part + 1 < parts else self._past(number, losses_in_row=0)
        failure = Failure(cause=outcome.cause, code=outcome.code)
        if outcome.verdict == "stop":
            return self.but(stopped=failure)
        if outcome.chat and not self.chat:
            return self.but(chat=outcome.chat)
        first = self.first_attempt if self.attempts else now
        if outcome.verdict == "drop" or (self.attempts >= len(BACKOFF) and now - first >= GIVE_UP_AFTER):
            return self._give_up(number, failure)
        backoff = BACKOFF[min(self.attempts, len(BACKOFF) - 1)] * (1 + JITTER * chance)
        retry = now + max(backoff, min(outcome.wait, LONGEST_WAIT))
        return self.but(
            current=number, attempts=self.attempts + 1, first_attempt=first, failure=failure, retry=retry
        )

    def without(self, number: int, failure: Failure) -> "Progress":
        """Go on to the notice after `number`, which was not delivered."""
        return self._past(number, lost={**self.lost, number: failure})

    def _give_up(self, number: int, failure: Failure) -> "Progress":
        losses = self.losses_in_row + 1
        stopped = Failure(cause="dead") if losses >= LOSSES_TO_STOP else None
        return self.without(number, failure).but(losses_in_row=losses, stopped=stopped)

    def _past(self, number: int, **changes: Any) -> "Progress":
        return self._at(0).but(done=number, **changes)

    def _at(self, part: int) -> "Progress":
        return self.but(part=part, current=None, attempts=0, first_attempt=0, failure=None, retry=0)
