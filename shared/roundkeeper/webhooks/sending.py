"""One attempt to deliver one part of a notice, to a channel of any kind."""

from collections.abc import Callable
from functools import partial

from roundkeeper.clock import Clock
from roundkeeper.matches.model import Channel
from roundkeeper.matches.notice import Notice
from roundkeeper.webhooks import discord, standard, telegram, vk
from roundkeeper.webhooks.calls import Answer, Outcome, by_status
from roundkeeper.webhooks.direct import Direct
from roundkeeper.webhooks.transport import NoAnswer, Transport

MESSENGERS = {"telegram": telegram, "vk": vk, "discord": discord}


def attempt(
    channel: Channel, notice: Notice, part: int, transport: Transport | Direct, clock: Clock
) -> tuple[Outcome, int]:
    """The outcome, and how many parts the notice has."""
    judge: Callable[[Answer], Outcome]
    if messenger := MESSENGERS.get(channel.kind):
        requests, judge = messenger.requests(channel, notice), partial(messenger.judge, channel)
    else:
        requests, judge = [standard.request(channel, notice, clock.now(), clock.wall())], by_status
    if part and messenger is discord:
        clock.sleep(discord.PART_PAUSE_SECONDS)
    try:
        # An upgrade between two attempts may have cut the text into fewer parts.
        outcome = judge(transport.post(requests[min(part, len(requests) - 1)]))
    except NoAnswer as error:
        outcome = Outcome("retry", error.cause)
    return outcome, len(requests)
