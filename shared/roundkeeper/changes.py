"""The one way in which a versioned record changes: read it, decide, and write if nobody else has.

A match is changed by a command on a `Turn`, and any other record by `change_record`.
"""

import os
import random
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TypeVar

from roundkeeper import limits
from roundkeeper.idempotency import Attempt, remember, repeated
from roundkeeper.logs import log_failure, logger
from roundkeeper.matches import agenda, tokens
from roundkeeper.matches.kinds import Kind
from roundkeeper.matches.log import Entry
from roundkeeper.matches.model import Match
from roundkeeper.matches.tokens import REFEREE, Caller
from roundkeeper.matches.turn import Command, Turn, issued_token
from roundkeeper.refusal import Refused
from roundkeeper.services import Hung, Services
from roundkeeper.store.matches import Stored
from roundkeeper.store.ports import DiskFull, Hint, StoreError, Throttled
from roundkeeper.store.versioned import R, RecordKey

TRYING_SECONDS = 24
"""For how long a change is tried: less than the 30 that the HTTP API waits."""
FIRST_PAUSE_SECONDS = 0.05
LONGEST_PAUSE_SECONDS = 2
"""Shorter than the referee's grace, so that it goes on waiting while posts contend."""
STORE_FAILURES = 3
NAMING = (Kind.JOINED, Kind.SUBSTITUTED, Kind.RENAMED, Kind.TEAM_RENAMED)
"""The changes that can bring a new nick or team name into a match."""
T = TypeVar("T")
Write = Callable[[], bool]
"""A conditional write. False if another writer was first."""


@dataclass(frozen=True)
class Done:
    match: Match
    entry: Entry | None
    """None if the command found nothing to change."""
    attempt: Attempt

    def token(self, purpose: str) -> str:
        return issued_token(self.match, self.attempt.caller, self.attempt.key, purpose)


def load(services: Services, match_id: str) -> tuple[Stored, Match]:
    stored = services.matches.load(match_id)
    if stored is None or stored.match is None:
        raise Refused("not_found", "match")
    return stored, stored.match


def change(services: Services, stored: Stored, attempt: Attempt, command: Command) -> Done:
    """Run a caller's command on a match that was just read, then tell the referee."""
    known = stored.version

    def run(stored: Stored, match: Match) -> tuple[Done, bool]:
        if entry := repeated(services.matches, match, attempt, known):
            return Done(match, entry, attempt), False
        turn = _turn(services, match, _still_the_same(match, attempt.caller), attempt.key, attempt.arrival)
        command(turn)
        if not turn.entry.kind:
            return Done(match, None, attempt), False
        if match.season and turn.entry.kind in NAMING:
            _check_name_in_season(services, match.season.id, turn)
        if turn.caller.role != "player" and turn.entry.traits.counted:
            turn.spend(attempt.actor, limits.RULINGS_PER_PHASE)
        remember(turn, attempt)
        return Done(turn.finish(stored.published), turn.entry, attempt), True

    done = _change_match(services, stored, run)
    if done.entry:
        done = replace(done, match=follow_up(services, done.match, stored.published))
    return done


def _check_name_in_season(services: Services, season_id: str, turn: Turn) -> None:
    """Refuse a new name that another team of the season has. Imported late: no post needs seasons."""
    from roundkeeper.seasons import names
    from roundkeeper.store.seasons import season_key

    stored = season_key(season_id).read(services.table)
    if stored and stored.season:
        names.check(stored.season, turn)


def follow_up(services: Services, match: Match, published: int = 0) -> Match:
    """Do at once what the caller is waiting to see. The change stands whatever happens here."""
    if agenda.is_urgent(match):
        try:
            match = advance(services, Stored(match, match.version, published), seconds=5)[0]
        except (Exception, Hung) as error:
            log_failure("left to the referee", error, match=match.id)
    services.hints.send(Hint(match.id))
    return match


def advance(services: Services, stored: Stored, seconds: float) -> tuple[Match, bool]:
    """Do what is due, for so long at most. Gives the match, and whether nothing is left to do."""

    def run(stored: Stored, match: Match) -> tuple[Done, bool]:
        turn = _turn(services, match, REFEREE)
        agenda.attend(turn, services.clock.grace)
        attempt = Attempt(REFEREE, turn.now, "")
        if not turn.entry.kind:
            return Done(match, None, attempt), False
        if match.deadline and match.deadline <= turn.now:
            # If one of them lands, the write below fails, and the round is looked at anew.
            services.await_posts(match.id)
        return Done(turn.finish(stored.published), turn.entry, attempt), True

    until = services.clock.wall() + seconds
    while True:
        done = _change_match(services, stored, run)
        if done.entry is None or services.clock.wall() > until:
            return done.match, done.entry is None
        stored = replace(stored, match=done.match, version=done.match.version)


def _turn(
    services: Services, match: Match, caller: Caller, key: str = "", arrival: float | None = None
) -> Turn:
    draft = Match.model_validate(match.model_dump(exclude={"last"}))
    return Turn(draft, caller, services.clock.now(), os.urandom(32), key, arrival)


def _still_the_same(match: Match, caller: Caller) -> Caller:
    """The caller as this version of the match knows them. Refuses if their link was replaced meanwhile."""
    now = tokens.current(match, caller)
    if now is None:
        raise Refused("bad_token")
    return now


def _log(done: Done) -> None:
    """Write a log line for a change, but not for a post or a note: that took a tenth of a post's time."""
    if done.entry and not done.entry.traits.routine:
        match = done.match
        logger.info(str(done.entry.kind), match=match.id, round=done.entry.phase, version=match.version)


def _change_match(
    services: Services, stored: Stored, run: Callable[[Stored, Match], tuple[Done, bool]]
) -> Done:
    """Change a match, trying again after a lost race. `run` gives an outcome, and whether to write it."""
    if (known := stored.match) is None:
        raise Refused("not_found", "match")

    def decide(is_first_try: bool) -> tuple[Done, Write | None]:
        read, match = (stored, known) if is_first_try else load(services, known.id)
        done, changed = run(read, match)

        def write() -> bool:
            if is_saved := services.matches.save(done.match, match.last, services.clock.now()):
                _log(done)
            return is_saved

        return done, write if changed else None

    return _until_written(services, decide)


def change_record(services: Services, key: RecordKey[R], command: Callable[[R | None], R | None]) -> R | None:
    """Change a record that is no match, and give it as it then stands.

    `command` gets its own copy, or None if there is no such record. It returns the new record, or None to
    leave it alone. It must be harmless to repeat, since after a lost answer it meets its own result.
    """

    def decide(_: bool) -> tuple[R | None, Write | None]:
        found = key.load(services.table)
        new = command(found.record and found.record.model_copy(deep=True)) or found.record
        if new is None or (new == found.record and found.is_indexed_rightly):
            return new, None
        return new, lambda: key.save(services.table, new, found.version)

    return _until_written(services, decide)


def _until_written(services: Services, decide: Callable[[bool], tuple[T, Write | None]]) -> T:
    """Decide and write, trying again after a lost race or a passing failure of the store.

    `decide` reads a record, and gives an outcome with the write, if any, that makes it true.
    """
    clock, is_first_try = services.clock, True
    give_up, pause, failures = clock.wall() + TRYING_SECONDS, FIRST_PAUSE_SECONDS, 0
    while True:
        try:
            outcome, write = decide(is_first_try)
            if write is None:
                return outcome
            # Only here is it known that no earlier write has landed. One that timed out still may.
            if clock.wall() > give_up:
                raise Refused("unavailable" if failures else "busy")
            if write():
                return outcome
        except DiskFull:
            raise
        except StoreError as error:
            failures += 1
            # A burst of posts outruns its partition for a moment, and is waited out like a lost race.
            is_hopeless = failures >= STORE_FAILURES and not isinstance(error, Throttled)
            if is_hopeless or clock.wall() > give_up:
                raise
        clock.sleep(random.uniform(0, pause))
        is_first_try, pause = False, min(LONGEST_PAUSE_SECONDS, pause * 2)
