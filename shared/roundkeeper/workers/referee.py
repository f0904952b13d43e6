"""The referee: does what is due in a match, publishes it, and says when the match needs it next."""

from contextlib import suppress

from roundkeeper import changes
from roundkeeper.families import forget_match
from roundkeeper.logs import count, error_name, log_failure
from roundkeeper.matches import agenda
from roundkeeper.matches.model import Match
from roundkeeper.services import Hung, Services
from roundkeeper.store.matches import Stored
from roundkeeper.store.ports import DiskFull, Hint, StoreError
from roundkeeper.workers.publishing import publish

SECONDS_PER_MATCH = 4
"""For a match's bots and timed rulings. What is left over is due at once."""
HOPS = 6
"""Lambda stops a chain of about 16 messages. After so many hints to itself the referee stops too."""
FIRST_RETRY, LAST_RETRY = 15, 3600
SECOND_WIPE = 900
"""After an erasure: by then every worker that still held the match has ended."""


def serve(services: Services, hint: Hint) -> None:
    """Do what is due in one match, or wipe an erased one. A failure is recorded, and tried again later."""
    match_id = hint.pk
    stored, now = services.matches.load(match_id), services.clock.now()
    if stored is None:
        return
    if stored.match and (expiry := agenda.expires_at(stored.match)) and expiry <= now:
        services.matches.bury(match_id, now, stored.match.created)
        _wipe(services, match_id, now)
    elif stored.match is None:
        _wipe(services, match_id, stored.erased or now)
    elif not (stored.failures and stored.due and stored.due > now):
        _Visit(services, stored, stored.match, hint.hops).make()


class _Visit:
    """One referee's work on one match."""

    def __init__(self, services: Services, stored: Stored, match: Match, hops: int) -> None:
        self._services = services
        self._hops = hops
        self._clock = services.clock
        self._stored = stored
        self._match = match
        """The version that is being worked on. A failure is held against this one, and no later one."""

    def make(self) -> None:
        try:
            with self._services.watch(self._hung):
                if not self._attend():
                    self._wipe_if_erased()
        except DiskFull:
            raise  # No fault of the match, which stays due and goes on as soon as there is room.
        except Hung:
            self._wipe_if_erased()  # `_hung` has recorded the failure.
        except Exception as error:
            if not self._wipe_if_erased():
                self._record_failure(error)

    def _attend(self) -> bool:
        """Advance the match, publish it and set when it is next due. False if it has changed meanwhile.

        One whose rules crash still has its posts published.
        """
        services, stored = self._services, self._stored
        try:
            finished = self._advance()
        except (Exception, Hung):
            latest, match = changes.load(services, self._match.id)
            services.matches.record_progress(match.id, publish(services, match, latest.published))
            raise
        match, clock = self._match, self._clock
        published = publish(services, match, stored.published)
        if published < match.version:
            services.matches.record_progress(match.id, published)
        if not finished or published < match.version:
            self._hint_again()
            return False
        due = agenda.next_due(match, clock.grace)
        if (stored.published, stored.failures, stored.due) == (published, 0, due and round(due, 3)):
            return True
        if not services.matches.settle(match.id, published, due):
            return False
        # The sweep sees no deadline while a match waits for the referee, nor in time one that was just
        # set. Only a person's change leads to this hint, so rounds never form a chain of messages.
        # A reminder that the new deadline has made due may have followed that change.
        lasts = (one.last for one in (stored.match, match) if one and one.current == match.current)
        by_hand = any(entry and entry.by not in ("referee", "bot") for entry in lasts)
        if by_hand and due is not None and due - clock.now() < clock.look_ahead:
            self._hint_again(due - clock.now())
        return True

    def _hint_again(self, delay: float = 0) -> None:
        if self._hops < HOPS:
            self._services.hints.send(Hint(self._match.id, delay=delay, hops=self._hops + 1))

    def _advance(self) -> bool:
        """Do what is due, and say if that was all.

        Past the deadline it waits while timely posts keep landing.
        """
        stored, clock = self._stored, self._clock
        give_up = clock.wall() + changes.TRYING_SECONDS
        while True:
            self._match, finished = changes.advance(self._services, stored, SECONDS_PER_MATCH)
            closes = agenda.closes_at(self._match, clock.grace)
            if not (finished and closes and 0 < closes - clock.now() <= clock.grace):
                return finished
            if clock.wall() > give_up:
                return False
            clock.sleep(max(0, closes - clock.now()))
            stored, self._match = changes.load(self._services, self._match.id)

    def _hung(self) -> None:
        """Record a hang as a failure, or every sweep would give the match another referee to hang."""
        with suppress(StoreError):
            self._record_failure(TimeoutError())

    def _record_failure(self, error: Exception) -> None:
        """Record a failure, and put the next try off, but never past the next thing that is due."""
        match, now, failures = self._match, self._clock.now(), self._stored.failures + 1
        log_failure("a match failed", error, match=match.id, round=match.current, failures=failures)
        count(Failures=1)
        retry = now + min(LAST_RETRY, FIRST_RETRY * 2 ** min(failures - 1, 10))
        upcoming = agenda.next_due(match, self._clock.grace)
        retry = min(retry, upcoming) if upcoming and upcoming > now else retry
        self._services.matches.record_failure(match.id, match.version, failures, error_name(error), retry)

    def _wipe_if_erased(self) -> bool:
        """Wipe the match again if it has been erased, since this visit may have written after the wipe."""
        latest = self._services.matches.load(self._match.id)
        if latest is None or latest.erased is None:
            return False
        _wipe(self._services, self._match.id, latest.erased)
        return True


def _wipe(services: Services, match_id: str, erased: float) -> None:
    forget_match(services, match_id)
    again = erased + SECOND_WIPE
    services.matches.wipe(match_id, again if services.clock.now() < again else None)
