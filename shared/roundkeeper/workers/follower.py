"""The follower: reads a match's forum, sees to its deadline, and writes to the forum what is owed."""

import secrets
from functools import partial

from roundkeeper import changes
from roundkeeper.chatbot import records as bot
from roundkeeper.following import deadline, letters, record, times, writing
from roundkeeper.following.deadline import Wait
from roundkeeper.following.record import HOPS, Following
from roundkeeper.following.turns import turn_at
from roundkeeper.idempotency import Attempt
from roundkeeper.matches import waiting
from roundkeeper.matches.model import Match
from roundkeeper.matches.turn import Command, Turn
from roundkeeper.services import Services
from roundkeeper.store.matches import Stored
from roundkeeper.store.ports import Hint
from roundkeeper.usecases import inbox, reading
from roundkeeper.usecases.forum_reading import FOLLOWER, read_topics

READING_SECONDS = 25
WRITING_SECONDS = 15
"""A visit that has taken longer leaves its writing to the next, to end within the function's time."""


class _Interrupted(Exception):
    """Ends a visit, leaving the record due: another match has the forum's turn, or the settings changed."""


def serve(services: Services, hint: Hint) -> None:
    following = record.key(hint.pk).read(services.table)
    if (
        following is None
        or following.next_visit is None
        or following.next_visit > services.clock.now() + 0.001
    ):
        return
    stored = services.matches.load(hint.pk)
    if stored and stored.match:
        try:
            _Visit(services, stored, stored.match, following, hint.hops).make()
        except _Interrupted:
            return


def _troubles(following: Following) -> list[object]:
    return [(following.problems_of(topic), topic.is_public is True) for topic in following.topics]


class _Visit:
    def __init__(
        self, services: Services, stored: Stored, match: Match, following: Following, hops: int
    ) -> None:
        self._services, self._clock, self._hops = services, services.clock, hops
        self._stored, self._match, self._following = stored, match, following
        self._wakings, self._began = following.wakings, services.clock.wall()
        self._told = 0, 0
        """The entry, and its round, up to which the forum has been told all."""

    def make(self) -> None:
        before = _troubles(self._following)
        self._read()
        again = [self._see_to_deadline(), self._write(), self._next_reading()]
        if _troubles(self._following) != before:
            bot.wake(self._services, self._match, masters_only=True)
        self._leave(min((time for time in again if time is not None), default=None))

    def _next_reading(self) -> float | None:
        return times.next_reading(self._following, self._match, self._clock.grace)

    def _is_reading_due(self) -> bool:
        due = self._next_reading()
        return due is not None and due <= self._clock.now() + 0.001

    def _reload(self) -> None:
        """Read the match and its following record again.

        Interrupts the visit if the settings have changed.
        """
        following = record.key(self._match.id).read(self._services.table)
        stored = self._services.matches.load(self._match.id)
        if not (following and stored and stored.match) or following.revision != self._following.revision:
            raise _Interrupted
        self._stored, self._match, self._following = stored, stored.match, following

    def _read(self) -> None:
        if not self._is_reading_due():
            return
        is_last = times.owes_last_reading(self._following, self._match, self._clock.now())
        host = self._following.address.host
        with turn_at(self._services, host, self._match.id, is_urgent=is_last, hops=self._hops) as manners:
            if manners is None:
                raise _Interrupted
            self._reload()
            if self._is_reading_due():
                read_topics(self._services, self._match, self._following, manners, READING_SECONDS)
        self._reload()

    def _see_to_deadline(self) -> float | None:
        """After an unattended match's deadline, settle the doubts and roll, or log why the dice wait.

        Gives the time at which to look again, if that is not at the next reading.
        """
        match, following, now = self._match, self._following, self._clock.now()
        if not (following.unattended and match.phase and match.dice_wait(now)):
            return None
        if match.phase.wait_cause in deadline.FOR_THE_MASTER:
            return None
        if times.owes_last_reading(following, match, now):
            told_at = match.phase.deadline + deadline.UNREAD_TOLD_SECONDS
            if now < told_at:
                return told_at
            return self._wait(Wait("unread")) if following.failing_since is not None else None
        seen = [row.seen for row in inbox.open_doubts(self._services, match)]
        if wait := deadline.for_doubts(following, match.phase.deadline, seen, now):
            return self._wait(wait)
        inbox.settle_doubts(self._services, match.id, FOLLOWER, match.current)
        self._change(partial(deadline.roll_or_wait, following=following))
        return None

    def _wait(self, wait: Wait) -> float | None:
        self._change(partial(waiting.tell, cause=wait.cause, until=wait.until))
        return wait.until

    def _change(self, command: Command) -> None:
        """Run a command on the match, but only if the dice still wait after the same deadline."""
        phase = self._match.current, self._match.deadline

        def run(turn: Turn) -> None:
            if (turn.match.current, turn.match.deadline) == phase and turn.match.dice_wait(turn.now):
                command(turn)

        self._reload()
        attempt = Attempt(FOLLOWER, self._clock.now(), secrets.token_hex(8))
        if changes.change(self._services, self._stored, attempt, run).entry:
            self._reload()

    def _write(self) -> float | None:
        """Post the first letter that is owed. Gives the time for the next."""
        services, following = self._services, self._following
        if not following.reply or following.account is None or following.account.refused:
            return None
        owed = self._owed()
        due = writing.next_letter_at(following, self._match, owed)
        if due is None or due > self._clock.now() or self._clock.wall() > self._began + WRITING_SECONDS:
            return due
        with turn_at(
            services, following.address.host, self._match.id, is_urgent=False, hops=self._hops
        ) as manners:
            if manners is None:
                raise _Interrupted
            self._reload()
            if self._following.outbox.done != following.outbox.done:
                return self._clock.now()
            return writing.post_one(services, self._match, self._following, manners, owed)

    def _owed(self) -> list[letters.Letter]:
        """The letters that the forum is owed. News waits until the pages that it links to are out."""
        match, following = self._match, self._following
        published = min(match.version, max(self._stored.published, following.published))
        log_view = reading.log_view(self._services, match)
        news = letters.news(log_view, following, published)
        if not news and published == match.version and match.phase:
            self._told = published, match.phase.round
        if match.over or match.phase is None:
            return news
        rows = inbox.rows(self._services, match)
        return [*news, *letters.answers(log_view.wording, following, rows, self._clock.now())]

    def _leave(self, due: float | None) -> None:
        def put_off(stored: Following | None) -> Following | None:
            if stored and (stored.revision, stored.wakings) == (self._following.revision, self._wakings):
                stored.next_visit = None if due is None else max(due, self._clock.now())
                if self._told[0] > stored.outbox.told:
                    stored.outbox.told, stored.outbox.told_round = self._told
            return stored

        key, now = record.key(self._match.id), self._clock.now()
        changes.change_record(self._services, key, put_off)
        # The sweep may not see in time what is due so soon.
        if due is not None and due - now <= self._clock.look_ahead and self._hops < HOPS:
            self._services.hints.send(Hint(key.pk, key.sk, max(0, due - now), self._hops + 1))
