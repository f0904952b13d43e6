"""A match's channels: what a master types to make one, and which notices it gets."""

import base64
import re
from typing import Annotated, Any

from pydantic import Field

from roundkeeper import limits
from roundkeeper.matches.inputs import Sloppy
from roundkeeper.matches.model import Channel, ChannelKind, Match
from roundkeeper.matches.notice import PER_ENTRY, Notice
from roundkeeper.models import Input, Json
from roundkeeper.refusal import Refused
from roundkeeper.text import one_line
from roundkeeper.times import stamp

URL_LENGTH = 1000
RESULTS = ("round.resolved", "interlude.resolved", "match.finished")
"""All that a json channel gets, unless it asks for `all_events`."""

_TOKENS = {"telegram": re.compile(r"[0-9]+:[A-Za-z0-9_-]+"), "vk": re.compile(r"[A-Za-z0-9._-]+")}
_VK_CHAT = re.compile(r"-?[0-9]{4,19}")
"""A short number is more likely a chat's place in the community's list, and would reach a stranger."""
_TELEGRAM_CHAT = re.compile(r"(-?[0-9]{1,19}|@[a-z][a-z0-9_]{3,31})(/[0-9]{1,10})?")
_TELEGRAM_LINK = re.compile(
    r"(?:https?://)?(?:www\.)?(?:t|telegram)\.(?:me|dog)/(?:c/(?P<number>[0-9]{1,13})|(?P<name>[a-z][a-z0-9_]{3,31}))"
    r"(?P<first>/[0-9]{1,10})?(?P<second>/[0-9]+)?/?(?:\?(?P<query>.*))?"
)
_TELEGRAM_THREAD = re.compile(r"(?:^|&)(?:thread|topic)=([0-9]{1,10})(?:&|$)")
PERHAPS = "?"
"""Follows a topic that may be only a message: links to the two look alike, and only Telegram can tell."""
_SUPERGROUPS = -(10**12)
"""The Bot API counts supergroups and channels down from here; links to their messages count up from 0."""


class ChannelRefused(Refused):
    """A refusal about a channel, worded in channel.toml. It never quotes an address or a token."""

    def __init__(self, why: str, code: str = "bad_channel", **details: Any) -> None:
        super().__init__(code, why, **details)

    @property
    def key(self) -> str:
        return f"channel.refusal_{self.why}"


class Destination(Input):
    """Where to send a match's notices."""

    url: str = Field("", max_length=URL_LENGTH, description="For json and discord: the webhook's address.")
    token: str = Field("", max_length=500, description="For telegram and vk: the bot's or community's token.")
    chat: str | int = Field(
        "", description="For telegram: a chat's id, @name or a link to a message in it. For vk: a peer_id."
    )
    label: str = Field("", max_length=limits.NAME_LENGTH, description="A name for the console.")


class ChannelSpec(Destination):
    """A new channel."""

    kind: Annotated[ChannelKind, Sloppy] = "json"
    all_events: bool = Field(False, description="For json: every event, not only results.")
    digest: bool = Field(
        False, description="For a chat: one message a round, and at most one more for all that is not urgent."
    )


def new_channel(spec: ChannelSpec, *, channel_id: str, entropy: bytes, since: int) -> Channel:
    """Build a channel as it is stored. `check_channel` says whether its address may be called."""
    url, secret, chat = one_line(spec.url), one_line(spec.token), one_line(str(spec.chat))
    if spec.kind in _TOKENS:
        if not _TOKENS[spec.kind].fullmatch(secret):
            raise ChannelRefused(f"{spec.kind}_token")
        chat = _telegram_chat(chat) if spec.kind == "telegram" else _vk_chat(chat)
    elif secret or chat:
        raise ChannelRefused("url_only", kind=spec.kind)
    elif not url:
        raise ChannelRefused("no_url")
    elif spec.digest and spec.kind == "json":
        raise ChannelRefused("digest")
    return Channel(
        id=channel_id,
        kind=spec.kind,
        label=one_line(spec.label),
        url=url,
        secret=signing_secret(entropy) if spec.kind == "json" else secret,
        chat=chat,
        all_events=spec.all_events,
        digest=spec.digest,
        since=since,
    )


def introduction(channel: Channel) -> Json:
    """What the master is told of a new channel or secret. A messenger's token is never given back."""
    return {
        "id": channel.id,
        "kind": channel.kind,
        "secret": channel.secret if channel.kind == "json" else None,
    }


def signing_secret(entropy: bytes) -> str:
    return "whsec_" + base64.b64encode(entropy).decode()


def _telegram_chat(typed: str) -> str:
    """A typed Telegram chat as `CHAT` or `CHAT/TOPIC`. A message's link will do: a phone shows no ids."""
    chat = typed.lower().replace(" ", "").replace("−", "-")
    if link := _TELEGRAM_LINK.fullmatch(chat):
        group = f"@{link['name']}" if link["name"] else str(_SUPERGROUPS - int(link["number"]))
        if thread := _TELEGRAM_THREAD.search(link["query"] or ""):
            return f"{group}/{thread[1]}"
        return group + (link["first"] or "") + (PERHAPS if link["first"] and not link["second"] else "")
    if not _TELEGRAM_CHAT.fullmatch(chat):
        raise ChannelRefused("telegram_chat")
    return chat


def _vk_chat(typed: str) -> str:
    chat = typed.replace(" ", "")
    if not _VK_CHAT.fullmatch(chat):
        raise ChannelRefused("vk_chat")
    return chat


def wants(channel: Channel, notice: Notice) -> bool:
    if notice.only is not None:
        return notice.only == channel.id
    if notice.number < channel.since * PER_ENTRY:
        return False
    if channel.kind == "json":
        return channel.all_events or notice.type in RESULTS
    return bool(as_sent(notice, channel).paragraphs)


def as_sent(notice: Notice, channel: Channel) -> Notice:
    """The notice in the channel's own form. It keeps `digest` only if that is what is sent."""
    if notice.digest is None:
        return notice
    is_digest = channel.digest and (notice.digest or notice.only is None)
    return notice.model_copy(update={"paragraphs": notice.digest} if is_digest else {"digest": None})


def is_outdated(notice: Notice, match: Match, now: float) -> bool:
    """Whether a notice that has waited for its channel would now mislead.

    That is a reminder whose deadline has passed or moved, or the news that the dice wait once they no longer
    do.
    """
    if notice.type not in ("reminder", "wait.started"):
        return False
    if match.deadline is None or stamp(match.deadline) != notice.data["deadline"]:
        return True
    return match.deadline <= now if notice.type == "reminder" else not match.dice_wait(now)
