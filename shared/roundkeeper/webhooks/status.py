"""What the master may know of a channel and its deliveries: never its address, chat or secret."""

from collections.abc import Iterable
from typing import Literal

from pydantic import Field

from roundkeeper.matches.model import Channel, ChannelKind
from roundkeeper.matches.notice import Notice
from roundkeeper.models import Model, Time
from roundkeeper.times import stamp
from roundkeeper.webhooks.progress import Failure, Progress

DeliveryState = Literal["delivered", "queued", "retrying", "held", "failed", "skipped"]


class Delivery(Model):
    """One notice's delivery. It has no number, which would tell how many secret entries the log holds."""

    id: str = Field(description="The webhook-id, which a resent copy shares with its original.")
    type: str
    title: str
    timestamp: Time
    resent: bool
    state: DeliveryState = Field(
        description="`held` waits for a channel that is off; `skipped` is a reminder that came too late."
    )
    failure: Failure | None = None


class Webhook(Model):
    """A channel of any kind, and how its deliveries go."""

    id: str
    kind: ChannelKind
    label: str
    all_events: bool
    digest: bool
    state: Literal["on", "retrying", "off"]
    failure: Failure | None = None
    attempts: int = Field(description="Failed ones, at the notice whose turn it is.")
    next_attempt: Time | None = None
    deliveries: list[Delivery] = Field(description="Newest first.")
    more: bool = Field(description="Whether there are earlier ones.")


def status(channel: Channel, progress: Progress, notices: Iterable[Notice], *, more: bool) -> Webhook:
    retrying = progress.attempts > 0 and not progress.stopped
    return Webhook(
        id=channel.id,
        kind=channel.kind,
        label=channel.label,
        all_events=channel.all_events or channel.kind != "json",
        digest=channel.digest,
        state="off" if progress.stopped else "retrying" if retrying else "on",
        failure=progress.stopped or (progress.failure if retrying else None),
        attempts=progress.attempts,
        next_attempt=stamp(progress.retry) if retrying else None,
        deliveries=[_delivery(notice, progress) for notice in notices],
        more=more,
    )


def _delivery(notice: Notice, progress: Progress) -> Delivery:
    failure = progress.lost.get(notice.number)
    state: DeliveryState
    if failure:
        state = "skipped" if failure.cause == "outdated" else "failed"
    elif notice.number <= progress.done:
        state = "delivered"
    elif progress.stopped:
        state = "held"
    elif progress.attempts and notice.number == progress.current:
        state, failure = "retrying", progress.failure
    else:
        state = "queued"
    named = notice.model_dump(include={"id", "type", "title", "timestamp"})
    resent = notice.only is not None and notice.type != "test"
    return Delivery(**named, resent=resent, state=state, failure=failure)
