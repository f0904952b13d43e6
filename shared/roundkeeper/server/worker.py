"""The worker loop. The due index is its queue: it sleeps until the next due time or the next hint."""

import math
import time
from collections import defaultdict, deque
from collections.abc import Callable
from dataclasses import dataclass, field
from threading import Condition, Event, Thread

from roundkeeper.clock import Clock
from roundkeeper.jobs import Job, job_of
from roundkeeper.logs import log_failure
from roundkeeper.server.clock import ManualClock
from roundkeeper.services import Hung
from roundkeeper.store.ports import Hint, Hints, Table

NAP_SECONDS = 10.0
"""The longest sleep, since the system's clock may be set meanwhile."""
GAP_SECONDS = 1.0
"""Between two visits to a match, so that a burst of posts is published together."""
RETRY_SECONDS = 5.0
"""After a visit that left its record due as before, such as on a full disk."""
SLOW_SECONDS = 0.5
"""Matches are served one at a time, but the next one does not wait longer than this."""


@dataclass
class Visit:
    due: float
    began: float = field(default_factory=time.monotonic)
    ended: float = 0


class Worker(Hints):
    """The loop that calls `serve` for each due record, except those for which `is_held` is true."""

    def __init__(
        self, table: Table, clock: Clock, serve: Callable[[Hint], None], is_held: Callable[[Hint], bool]
    ) -> None:
        self._table, self._clock, self._serve, self._is_held = table, clock, serve, is_held
        self._is_manual = isinstance(clock, ManualClock)
        self._reached = clock.now() if self._is_manual else math.inf
        """What is due later than this waits for a hint: a manual clock can be moved without being run."""
        self._woken, self._changed = Event(), Condition()
        self._hinted: set[Hint] = set()
        self._running: dict[Hint, Visit] = {}
        self._done: dict[Hint, Visit] = {}
        self._coming: dict[Hint, float] = {}
        """Times that were seen ahead in the index, where a later change may have replaced them."""
        self._backlog: dict[Job, deque[tuple[Hint, float]]] = defaultdict(deque)
        """Due records that only lack room. A visit that ends starts the next without the index."""
        self._started = 0

    def send(self, *hints: Hint) -> None:
        """Wake the loop for new hints only: waking it for known ones would slow a burst of posts."""
        with self._changed:
            if new := {Hint(hint.pk, hint.sk) for hint in hints} - self._hinted:
                self._hinted |= new
                self._woken.set()

    def run(self, stopped: Event) -> None:
        while not stopped.is_set():
            self._woken.clear()
            try:
                pause = self._start_what_is_due()
            except Exception as error:
                log_failure("the due index was not read", error)
                pause = RETRY_SECONDS
            self._woken.wait(pause)

    def catch_up(self) -> None:
        """Do all that is due by the clock, also what has just failed."""
        with self._changed:
            self._reached = max(self._reached, self._clock.now())
            self._done.clear()
        self.drain()

    def drain(self, seconds: float = math.inf) -> None:
        """Return when nothing runs and nothing can start, or after so many seconds."""
        give_up = time.monotonic() + seconds
        with self._changed:
            while time.monotonic() < give_up:
                if self._running:
                    self._changed.wait(SLOW_SECONDS)
                    continue
                before, pause = self._started, self._start_what_is_due()
                if self._started == before:
                    if pause > GAP_SECONDS:
                        return
                    self._changed.wait(pause)

    def finish(self, seconds: float) -> None:
        """Once `run` has been told to stop, give the visits under way a moment to end."""
        self._woken.set()
        with self._changed:
            self._changed.wait_for(lambda: not self._running, seconds)

    def give_up_on(self, hint: Hint) -> None:
        """Forget a hung visit, which may never return, so that the next one can start."""
        with self._changed:
            self._running.pop(hint, None)
        self._woken.set()

    def _start_what_is_due(self) -> float:
        """Start a visit for each due record, and give the seconds until there may be more to start."""
        with self._changed:
            now, ahead = self._clock.now(), 0 if self._is_manual else NAP_SECONDS
            due = {Hint(item["pk"], item["sk"]): item["due"] for item in self._table.due(now + ahead)}
            self._hinted &= {hint for hint, when in due.items() if when <= round(now, 3)}
            oldest = time.monotonic() - RETRY_SECONDS
            self._done = {hint: visit for hint, visit in self._done.items() if visit.ended > oldest}
            self._coming = {hint: when for hint, when in self._coming.items() if when > now - GAP_SECONDS}
            self._coming |= {hint: when for hint, when in due.items() if when > now}
            pauses = [NAP_SECONDS]
            self._backlog.clear()
            for hint, when in due.items():
                is_reached = hint in self._hinted or when <= round(self._reached, 3)
                job = job_of(hint)
                if job is None or hint in self._running or self._is_held(hint) or not is_reached:
                    continue
                if (rest := max(when - round(now, 3), self._rest(job, hint, when))) > 0:
                    pauses.append(rest)
                elif (wait := NAP_SECONDS if self._backlog[job] else self._wait(job)) <= 0:
                    self._begin(hint, when)
                elif job.reaches_out:
                    self._backlog[job].append((hint, when))
                else:
                    pauses.append(wait)
            return min(pauses)

    def _begin(self, hint: Hint, due: float) -> None:
        self._started += 1
        self._hinted.discard(hint)
        if self._coming.get(hint, 0) <= self._clock.now():
            self._coming.pop(hint, None)
        self._running[hint] = Visit(due)
        self._start(hint, self._running[hint])

    def _begin_next(self, ended: Hint) -> bool:
        """Start the first in the backlog of the job whose visit has ended. False if there is none."""
        job = job_of(ended)
        if job is None or not (backlog := self._backlog[job]) or self._is_held(backlog[0][0]):
            return False
        self._begin(*backlog.popleft())
        return True

    def _rest(self, job: Job, hint: Hint, due: float) -> float:
        """Seconds for which a record is left alone after its last visit."""
        if (last := self._done.get(hint)) is None:
            return 0
        has_news = hint in self._hinted or due != last.due
        gap = 0 if self._is_manual or job.reaches_out else GAP_SECONDS
        rest = last.ended + (gap if has_news else RETRY_SECONDS) - time.monotonic()
        # A post in the last second must not put the deadline off.
        return min(rest, self._coming.get(hint, math.inf) - self._clock.now()) if has_news else rest

    def _wait(self, job: Job) -> float:
        """Seconds until there is room for one more visit of this job. A visit that ends wakes the loop."""
        began = [visit.began for other, visit in self._running.items() if job_of(other) is job]
        if len(began) >= job.at_once:
            return NAP_SECONDS
        return max(began) + SLOW_SECONDS - time.monotonic() if began and not job.reaches_out else 0

    def _start(self, hint: Hint, visit: Visit) -> None:
        Thread(target=self._visit, args=[hint, visit], daemon=True).start()

    def _visit(self, hint: Hint, visit: Visit) -> None:
        try:
            self._serve(hint)
        except (Exception, Hung) as error:
            log_failure("a hint was not served", error, **hint.log_keys)
        finally:
            with self._changed:
                if self._running.get(hint) is visit:
                    visit.ended, self._done[hint] = time.monotonic(), self._running.pop(hint)
                goes_on = bool(visit.ended) and hint not in self._hinted and self._begin_next(hint)
                self._changed.notify_all()
            if not goes_on:
                self._woken.set()
