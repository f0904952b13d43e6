"""The master's commands on a match's channels. Their entries name a channel, never its address or secret."""

from roundkeeper import limits
from roundkeeper.matches.channels import ChannelRefused, ChannelSpec, Destination, new_channel, signing_secret
from roundkeeper.matches.kinds import Kind
from roundkeeper.matches.model import Channel, Match
from roundkeeper.matches.turn import Turn
from roundkeeper.webhooks.addresses import check_channel
from roundkeeper.webhooks.progress import DAY

OLD_SECRET_SECONDS = DAY
"""How long calls are also signed with a secret that was replaced."""


def find_channel(match: Match, channel_id: str) -> Channel:
    for channel in match.channels:
        if channel.id == channel_id:
            return channel
    raise ChannelRefused("unknown", "not_found")


def _destination(channel: Channel) -> tuple[str, ...]:
    return channel.kind, channel.url, channel.chat, "" if channel.kind == "json" else channel.secret


def _check(match: Match, channel: Channel, loopback: bool) -> None:
    check_channel(channel, loopback=loopback)
    if any(
        other.id != channel.id and _destination(other) == _destination(channel) for other in match.channels
    ):
        raise ChannelRefused("twice")


def add(turn: Turn, spec: ChannelSpec, *, loopback: bool, test: bool = False) -> None:
    match, name = turn.match, turn.fresh("channel id")[:4].hex()
    channel = new_channel(spec, channel_id=name, entropy=turn.fresh("channel"), since=turn.entry.seq)
    _check(match, channel, loopback)
    if len(match.channels) >= limits.CHANNELS:
        raise ChannelRefused("too_many", "too_many", n=limits.CHANNELS)
    match.channels.append(channel)
    turn.log(Kind.CHANNEL_ADDED, channel=channel.id, test=test)


def mend(turn: Turn, channel_id: str, wanted: Destination, *, loopback: bool) -> None:
    """Give a channel a new address, chat or token. It keeps what waits for it, and its signing secret."""
    channel = find_channel(turn.match, channel_id)
    spec = ChannelSpec(kind=channel.kind, **wanted.plain())
    new = new_channel(spec, channel_id=channel_id, entropy=b"", since=channel.since)
    _check(turn.match, new, loopback)
    channel.url, channel.chat, channel.label = new.url, new.chat, new.label or channel.label
    if channel.kind != "json":
        channel.secret = new.secret
    turn.log(Kind.CHANNEL_MENDED, channel=channel_id)


def set_digest(turn: Turn, channel_id: str, *, digest: bool) -> None:
    channel = find_channel(turn.match, channel_id)
    if channel.kind == "json":
        raise ChannelRefused("digest")
    channel.digest = digest
    turn.log(Kind.CHANNEL_MENDED, channel=channel_id)


def remove(turn: Turn, channel_id: str) -> None:
    turn.match.channels.remove(find_channel(turn.match, channel_id))
    turn.log(Kind.CHANNEL_REMOVED, channel=channel_id)


def send_test(turn: Turn, channel_id: str) -> None:
    turn.log(Kind.CHANNEL_TESTED, channel=find_channel(turn.match, channel_id).id)


def resend(turn: Turn, channel_id: str, number: int) -> None:
    turn.log(Kind.CHANNEL_RESENT, channel=find_channel(turn.match, channel_id).id, notice=number)


def switch_on(turn: Turn, channel_id: str) -> None:
    turn.log(Kind.CHANNEL_SWITCHED_ON, channel=find_channel(turn.match, channel_id).id)


def rotate_secret(turn: Turn, channel_id: str) -> None:
    channel = find_channel(turn.match, channel_id)
    if channel.kind != "json":
        raise ChannelRefused("no_secret")
    channel.old_secret, channel.old_secret_until = channel.secret, turn.now + OLD_SECRET_SECONDS
    channel.secret = signing_secret(turn.fresh("channel"))
    turn.log(Kind.CHANNEL_ROTATED, channel=channel_id)
