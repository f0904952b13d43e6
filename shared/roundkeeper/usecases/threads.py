"""Getting the posts of a thread that a master hands over."""

from dataclasses import replace
from datetime import datetime
from functools import partial
from zoneinfo import ZoneInfo

from pydantic import Field

from roundkeeper import changes
from roundkeeper.idempotency import Attempt
from roundkeeper.matches import calendar, forum
from roundkeeper.matches.model import Match
from roundkeeper.models import Input
from roundkeeper.refusal import Refused
from roundkeeper.services import Services
from roundkeeper.store.matches import Stored
from roundkeeper.threads.posts import Thread, ThreadRefused
from roundkeeper.threads.span import Span


class Source(Input):
    """A thread to read. With neither `text` nor `url`, the address that the console remembers is fetched."""

    text: str | None = Field(None, description="A pasted thread: plain text or HTML.")
    url: str | None = Field(None, description="A public topic of mybb.ru or phpBB, or phpBB's feed of it.")
    timezone: str | None = Field(
        None, description="Of the times that name none. By default the console's, or else the match's."
    )


def zone_of(match: Match, typed: str | None = None) -> str:
    return calendar.read_zone(typed) if typed else match.forum.timezone or match.setup.timezone


def check_round(match: Match, round_id: str | None = None) -> None:
    if match.over:
        raise Refused("match_over")
    if match.phase is None:
        raise Refused("not_started")
    if round_id not in (None, match.phase.id, str(match.phase.round)):
        raise Refused("round_closed")


def get_thread(services: Services, match: Match, source: Source) -> Thread:
    check_round(match)
    span = Span.of(match)
    thread = _paste_or_fetch(services, match, source, span)
    # A topic may repeat its first post on every page, so that one shows nothing.
    if any(post.posted and post.posted < span.start for post in thread.posts[1:]):
        thread.gaps = [gap for gap in thread.gaps if gap != "earlier"]
    return thread


def _paste_or_fetch(services: Services, match: Match, source: Source, span: Span) -> Thread:
    # Imported here, so that no other page of the console loads the parsers.
    from roundkeeper.threads import download, fetching, pasting
    from roundkeeper.threads.dates import Calendar
    from roundkeeper.webhooks.transport import Transport

    now = Calendar(datetime.fromtimestamp(services.clock.now(), ZoneInfo(zone_of(match, source.timezone))))
    url = source.url or match.forum.url
    if source.text and source.url:
        raise ThreadRefused("two_sources")
    if source.text is not None and not source.url:
        return pasting.read_for_round(source.text, now, span.start, span.deadline)
    if not url:
        raise ThreadRefused("no_source")
    loopback = services.settings.loopback_webhooks
    address = download.checked_address(url, loopback=loopback)
    return fetching.fetch(address, download.Downloads(Transport(loopback)), now, span.start)


def remember(
    services: Services, stored: Stored, attempt: Attempt, url: str | None, timezone: str | None
) -> Stored:
    """Keep the thread's address and zone for the next evening."""
    command = partial(forum.remember, url=url, timezone=timezone)
    match = changes.change(services, stored, replace(attempt, key=f"{attempt.key} source"), command).match
    return replace(stored, match=match, version=match.version)
