"""Matches take turns at a forum's host, in whichever process they run.

A match that finds the turn taken joins a line and leaves, so that a slow forum occupies one worker and no
more. Whoever ends a turn hints the first in line. If that hint is lost, the match is still due.
"""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from pydantic import Field

from roundkeeper import changes
from roundkeeper.following.record import FOLLOWING, HOPS, Problem
from roundkeeper.models import Model
from roundkeeper.services import Services
from roundkeeper.store.leases import LEASE_SECONDS
from roundkeeper.store.ports import Damaged, Hint, StoreError
from roundkeeper.store.versioned import Record, RecordKey

FORUMS = "forum hosts"
KEPT_FOR_SECONDS = 3
"""For so long a turn waits for the match that was hinted."""
LONGEST_LINE = 500


class RefusedPassword(NamedTuple):
    at: float
    problem: Problem


class Manners(Model):
    """What matches remember together of a forum: when it was last asked and written to, and what failed."""

    answered: float = 0
    """When the latest request ended, by the wall clock."""
    posted: float = 0
    """When the referee last wrote, for the flood interval."""
    silent_to: list[str] = Field(default_factory=list)
    """The latest matches in a row whose readings timed out with no answer at all."""
    silent_at: float = 0
    refused: dict[str, RefusedPassword] = Field(default_factory=dict)
    """By a short digest of login and password. The matches of a season share one account."""


class ForumHost(Record):
    holder: str = ""
    kept_for: str = ""
    until: float = 0
    """When the holder's turn, or the one kept for a match, runs out by the wall clock."""
    urgent: list[str] = Field(default_factory=list)
    waiting: list[str] = Field(default_factory=list)
    manners: Manners = Field(default_factory=Manners)


@contextmanager
def turn_at(
    services: Services, host: str, match_id: str, *, is_urgent: bool, hops: int = 0
) -> Iterator[Manners | None]:
    """Hold the forum's turn and yield its manners, or None if another match has the turn.

    What is changed in the manners is stored when the turn ends.
    """
    key, clock, holder = RecordKey(ForumHost, FORUMS, host), services.clock, secrets.token_hex(8)

    def take(found: ForumHost | None) -> ForumHost:
        forum = found or ForumHost()
        if forum.until <= clock.wall() or forum.kept_for == match_id or forum.holder == holder:
            forum.holder, forum.kept_for, forum.until = holder, "", clock.wall() + LEASE_SECONDS
            forum.urgent = [other for other in forum.urgent if other != match_id]
            forum.waiting = [other for other in forum.waiting if other != match_id]
        elif match_id not in (line := forum.urgent if is_urgent else forum.waiting):
            line += [match_id][: LONGEST_LINE - len(line)]
        return forum

    try:
        taken = changes.change_record(services, key, take)
    except Damaged:
        services.table.delete(FORUMS, host)
        raise
    if taken is None or taken.holder != holder:
        yield None
        return

    def hand_on(forum: ForumHost | None) -> ForumHost | None:
        if forum is None or forum.holder != holder:
            return None
        line = forum.urgent or forum.waiting
        forum.holder, forum.kept_for, forum.manners = "", line.pop(0) if line else "", taken.manners
        forum.until = clock.wall() + KEPT_FOR_SECONDS if forum.kept_for else 0
        return forum

    try:
        yield taken.manners
    finally:
        left = changes.change_record(services, key, hand_on)
        if left and left.kept_for and hops < HOPS:
            services.hints.send(Hint(left.kept_for, FOLLOWING, hops=hops + 1))


def end_all(services: Services) -> None:
    """Free every forum's turn when a server starts: whoever had one died with the last process."""

    def free(forum: ForumHost | None) -> ForumHost | None:
        return forum and ForumHost(manners=forum.manners)

    for item in services.table.query(FORUMS):
        with suppress(Damaged, StoreError):
            changes.change_record(services, RecordKey(ForumHost, FORUMS, item["sk"]), free)
