"""The master's work on webhooks and messengers."""

from collections.abc import Callable
from functools import partial
from itertools import islice, takewhile
from typing import Literal

from roundkeeper.changes import Done, change
from roundkeeper.idempotency import Attempt
from roundkeeper.matches.channels import ChannelRefused, ChannelSpec, Destination, introduction, is_outdated
from roundkeeper.matches.kinds import Kind
from roundkeeper.matches.model import Channel
from roundkeeper.matches.payloads import ChannelChanged
from roundkeeper.matches.turn import Turn
from roundkeeper.models import Json
from roundkeeper.services import Services
from roundkeeper.store.matches import Stored
from roundkeeper.webhooks import managing
from roundkeeper.webhooks.status import Webhook, status

LATEST = 5
PAGE = 50
LASTING_FAILURE_SECONDS = 600
FLEETING = ("test", "reminder", "wait.started")
"""Types of notice that are not worth sending again."""
Problem = Literal["off", "failing", "lost", "test"]
ChannelCommand = Callable[[Turn, str], None]


def report(
    services: Services, match_id: str, channel: Channel, skip: int = 0, count: int = LATEST
) -> Webhook:
    progress = services.deliveries.channel_state(match_id, channel.id).progress
    notices = services.deliveries.notices(match_id, channel, newest_first=True)
    found = list(islice(notices, skip, skip + count + 1))
    return status(channel, progress, found[:count], more=len(found) > count)


def problem(services: Services, match_id: str, channel: Channel) -> Problem | None:
    """What the master has to see to: a failure that lasts, a failed test, or a notice that was given up."""
    progress = services.deliveries.channel_state(match_id, channel.id).progress
    if progress.stopped:
        return "off"
    if progress.attempts and services.clock.now() - progress.first_attempt >= LASTING_FAILURE_SECONDS:
        return "failing"
    if not progress.attempts and all(failure.cause == "outdated" for failure in progress.lost.values()):
        return None
    deliveries = report(services, match_id, channel, count=PAGE).deliveries
    latest = {one.id: one for one in reversed(deliveries)}
    if any(one.state == "failed" and one.type not in FLEETING for one in latest.values()):
        return "lost"
    since_success = takewhile(lambda one: one.state != "delivered", deliveries)
    tests = [one for one in since_success if one.type == "test"]
    return "test" if tests and (progress.attempts or tests[0].state == "failed") else None


def add(
    services: Services, stored: Stored, attempt: Attempt, spec: ChannelSpec, *, test: bool = False
) -> Done:
    command = partial(managing.add, spec=spec, loopback=services.settings.loopback_webhooks, test=test)
    return change(services, stored, attempt, command)


def act(
    services: Services, stored: Stored, attempt: Attempt, command: ChannelCommand, channel_id: str
) -> Done:
    done = change(services, stored, attempt, lambda turn: command(turn, channel_id))
    if done.entry and done.entry.kind in (Kind.CHANNEL_SWITCHED_ON, Kind.CHANNEL_MENDED):
        request, now = f"entry {done.entry.seq}", services.clock.now()
        services.hints.send(*services.deliveries.urge(done.match.id, channel_id, request, now))
    return done


def mend(services: Services, stored: Stored, attempt: Attempt, channel_id: str, wanted: Destination) -> Done:
    command = partial(managing.mend, wanted=wanted, loopback=services.settings.loopback_webhooks)
    return act(services, stored, attempt, command, channel_id)


def send_again(services: Services, stored: Stored, attempt: Attempt, channel_id: str, notice_id: str) -> Done:
    """Send a notice again. One that still waits is not doubled: its channel is tried at once."""
    match, deliveries = stored.match, services.deliveries
    assert match
    notices = deliveries.notices(match.id, managing.find_channel(match, channel_id), newest_first=True)
    notice = next((one for one in notices if one.id == notice_id), None)
    if notice is None:
        raise ChannelRefused("no_delivery", "not_found")
    if is_outdated(notice, match, services.clock.now()):
        raise ChannelRefused("reminder")
    is_waiting = notice.number > deliveries.channel_state(match.id, channel_id).progress.done
    command = managing.switch_on if is_waiting else partial(managing.resend, number=notice.number)
    return act(services, stored, attempt, command, channel_id)


def introduced(done: Done) -> Json:
    """The channel that was added or got a new secret."""
    assert done.entry
    return introduction(managing.find_channel(done.match, ChannelChanged.of(done.entry).channel))
