"""The courier: sends each channel what it is owed, in order, and records every step."""

import random
from dataclasses import replace

from roundkeeper.chatbot import records as bot
from roundkeeper.links import season_in, site_path
from roundkeeper.logs import log_failure, logger
from roundkeeper.matches.channels import as_sent, is_outdated
from roundkeeper.matches.model import Channel, Match
from roundkeeper.matches.notice import Notice
from roundkeeper.services import Services
from roundkeeper.store.deliveries import CHANNEL, ChannelState, SeasonChats
from roundkeeper.store.leases import Lease
from roundkeeper.store.ports import Hint
from roundkeeper.webhooks.calls import Outcome
from roundkeeper.webhooks.direct import Direct
from roundkeeper.webhooks.progress import Failure, Progress
from roundkeeper.webhooks.sending import attempt
from roundkeeper.webhooks.transport import Transport

WORK_SECONDS = 15
"""No attempt starts later than this, so that the last one ends well within the function's timeout."""
HOPS = 6
"""Lambda stops a chain of about 16 messages. After so many hints to itself the courier stops too."""


def serve(services: Services, hint: Hint) -> None:
    _Visit(services, Lease(services.table, services.clock, hint)).make()


def _at_address(notice: Notice, match_id: str, site_url: str) -> Notice:
    """The notice with its links pointed at the site's present address, if it was made under another."""
    folder = site_path(match_id, "")
    old, is_own, _ = notice.url.partition(folder)
    if not is_own or old == site_url:
        return notice
    return Notice.model_validate_json(notice.model_dump_json().replace(old + folder, site_url + folder))


class _Visit:
    """One courier's work on one channel."""

    def __init__(self, services: Services, lease: Lease) -> None:
        self._services = services
        self._clock = services.clock
        self._deliveries = services.deliveries
        self._transport = Transport(services.settings.loopback_webhooks)
        self._lease = lease
        self._end = self._clock.wall() + WORK_SECONDS
        self._troubled: Match | SeasonChats | None = None
        """The owner, if this visit has changed whether its chat fails."""

    def make(self) -> None:
        with self._lease as lease:
            if lease.take():
                while self._step():
                    pass
        if isinstance(self._troubled, Match):
            bot.wake(self._services, self._troubled, masters_only=True)
        elif self._troubled:
            bot.wake_season(self._services, season_in(self._troubled.id))

    def _step(self) -> bool:
        """Make one attempt if one is due, and record it. True if there is more to do at once."""
        match_id, channel_id = self._lease.record.pk, self._lease.record.sk.removeprefix(CHANNEL)
        match = self._owner(match_id)
        channel = next((one for one in match.channels if one.id == channel_id), None) if match else None
        if match is None or channel is None:
            self._deliveries.forget(match_id, channel_id)
            return False
        seen = self._deliveries.channel_state(match_id, channel_id)
        progress = seen.progress
        if self._can_go_on(seen, progress):
            notice = next(self._deliveries.notices(match_id, channel, after=progress.done), None)
            # A backup taken while the referee wrote may owe a notice that it does not hold.
            progress = (
                self._send(match, channel, notice, progress) if notice else progress.but(done=seen.owed)
            )
        if not self._can_go_on(seen, progress) and self._leave(seen, progress):
            return False
        return self._deliveries.record(self._lease, progress)

    def _owner(self, pk: str) -> Match | SeasonChats | None:
        if season_id := season_in(pk):
            from roundkeeper.store.seasons import season_key  # Imported late: few channels are a season's.

            found = season_key(season_id).read(self._services.table)
            return SeasonChats(pk, found.season.channels) if found and found.season else None
        stored = self._services.matches.load(pk)
        return stored.match if stored else None

    def _can_go_on(self, seen: ChannelState, progress: Progress) -> bool:
        in_time = self._clock.wall() < self._end
        return in_time and progress.done < seen.owed and progress.ready(self._clock.now())

    def _send(
        self, match: Match | SeasonChats, channel: Channel, notice: Notice, progress: Progress
    ) -> Progress:
        keys = {"match": match.id, "round": notice.data.get("round"), "channel": channel.id}
        if isinstance(match, Match) and is_outdated(notice, match, self._clock.now()):
            return progress.without(notice.number, Failure(cause="outdated"))
        notice = _at_address(as_sent(notice, channel), match.id, self._services.settings.site_url)
        channel = channel.model_copy(update={"chat": progress.chat or channel.chat})
        transport: Transport | Direct = self._transport
        way = self._services.settings.bot
        if channel.kind == "telegram" and not channel.url and (way.telegram_api or way.telegram_proxy):
            channel.url, transport = way.telegram_api, Direct(way.telegram_proxy)
        try:
            outcome, parts = attempt(channel, notice, progress.part, transport, self._clock)
        except Exception as error:
            # Counted as a failed attempt, so that a notice that breaks the code backs off like any other.
            log_failure("a notice could not be sent", error, **keys)
            outcome, parts = Outcome("retry", "internal"), 0
        result = {"verdict": outcome.verdict, "cause": outcome.cause, "code": outcome.code}
        logger.info("delivery", extra={**keys, "kind": channel.kind, "notice": notice.number, **result})
        if outcome.verdict != "sent" or progress.attempts:
            self._troubled = match
        progress = progress.after(outcome, notice.number, parts, self._clock.now(), random.random())
        if notice.number in progress.lost or progress.stopped:
            logger.warning(
                "a channel is switched off" if progress.stopped else "a notice is given up", extra=keys
            )
        return progress

    def _leave(self, seen: ChannelState, progress: Progress) -> bool:
        """Give the lease back and set when the channel is next due. False if new work came meanwhile.

        A retry that the sweep might see too late gets its own hint.
        """
        now = self._clock.now()
        due = max(now, progress.retry) if progress.done < seen.owed and not progress.stopped else None
        hints = []
        if due is not None and due - now <= self._clock.look_ahead and progress.hops < HOPS:
            hints.append(replace(self._lease.record, delay=due - now))
        if not self._deliveries.finish(
            self._lease, seen, progress.but(hops=progress.hops + 1 if hints else 0), due
        ):
            return False
        self._services.hints.send(*hints)
        return True
