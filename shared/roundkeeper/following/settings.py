"""What a master sets in order to follow a forum, and the checks that need no match."""

from typing import Annotated

from pydantic import Field

from roundkeeper import limits
from roundkeeper.games.protocol import Team
from roundkeeper.matches import calendar
from roundkeeper.matches.inputs import Name, Sloppy
from roundkeeper.models import Input
from roundkeeper.refusal import Refused
from roundkeeper.text import one_line
from roundkeeper.threads.topics import TopicAddress, without_session

DOUBT_MINUTES = {"daily": 60, "chat": 1}


class FollowingRefused(Refused):
    section = "following"


class TopicSettings(Input):
    url: str = Field(description="`viewtopic.php?id=N` on mybb.ru, or `viewtopic.php?t=N` on phpBB.")
    team: Annotated[Team | None, Sloppy] = Field(None, description="For a team's closed topic.")


class AccountSettings(Input):
    login: Name
    password: str | None = Field(
        None,
        max_length=limits.TITLE_LENGTH,
        repr=False,
        description="Left out: the stored one, if the login and the forum are the same. Else none is used.",
    )


class FollowingSettings(Input):
    topics: list[TopicSettings] = Field(min_length=1, max_length=limits.TOPICS)
    account: AccountSettings | None = Field(None, description="Without one, topics are read as a guest.")
    unattended: bool = Field(True, description="Enter sure posts, and roll the dice at the deadline.")
    doubt_minutes: int | None = Field(
        DOUBT_MINUTES["daily"],
        ge=0,
        le=24 * 60,
        description="How long the dice wait for a doubt; 1 by default at chat pace. Null: for the master.",
    )
    reply: bool = Field(False, description="On phpBB, post reports and answers from the account.")
    masters: list[Name] = Field(
        default_factory=list, max_length=limits.MASTERS, description="Forum accounts that may announce."
    )
    timezone: str | None = Field(None, description="Of the times on the forum's pages that name none.")


def checked(wanted: FollowingSettings, *, loopback: bool) -> FollowingSettings:
    """The settings as they are stored. The forum is not asked."""
    from roundkeeper.threads.download import checked_address  # It brings the HTTP client.

    urls = [without_session(checked_address(topic.url, loopback=loopback)) for topic in wanted.topics]
    addresses = [TopicAddress.read(url) for url in urls]
    if len({(address.forum, address.engine) for address in addresses}) > 1:
        raise FollowingRefused("two_forums")
    if len(set(addresses)) < len(addresses):
        raise FollowingRefused("topic_twice")
    account = wanted.account and wanted.account.model_copy(update={"login": one_line(wanted.account.login)})
    if account and not account.login:
        raise FollowingRefused("no_login")
    if wanted.reply and addresses[0].engine != "phpbb":
        raise FollowingRefused("cannot_reply", "engine")
    if wanted.reply and account is None:
        raise FollowingRefused("cannot_reply", "guest")
    changes = {
        "topics": [
            TopicSettings(url=url, team=one.team) for url, one in zip(urls, wanted.topics, strict=True)
        ],
        "account": account,
        "masters": list(dict.fromkeys(filter(None, map(one_line, wanted.masters)))),
        "timezone": calendar.read_zone(wanted.timezone) if wanted.timezone else None,
    }
    return wanted.model_copy(update=changes)
