"""Taking in a forum thread: getting its posts, making the table, and entering it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from functools import partial
from zoneinfo import ZoneInfo

from pydantic import Field

from roundkeeper import changes
from roundkeeper.idempotency import Attempt
from roundkeeper.matches import calendar, forum, posting, rulings, timing
from roundkeeper.matches.model import Match
from roundkeeper.matches.turn import Command, Turn
from roundkeeper.models import Input
from roundkeeper.refusal import Refused
from roundkeeper.reports.wording import Wording
from roundkeeper.services import Services
from roundkeeper.store.matches import Stored
from roundkeeper.threads.drafts import Draft, Span
from roundkeeper.threads.posts import Thread, ThreadRefused
from roundkeeper.threads.rows import Row, Table
from roundkeeper.threads.table import make_table
from roundkeeper.words import Language


class Source(Input):
    """With neither `text` nor `url`, the address that the console remembers is fetched."""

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


def table(services: Services, match: Match, drafts: Sequence[Draft], language: Language | None) -> Table:
    """Changes nothing."""
    check_round(match)
    wording = Wording(match, services.settings.site_url, language)
    return make_table(wording, services.matches.log(match, match.current), drafts, services.clock.now())


def remember(
    services: Services,
    stored: Stored,
    attempt: Attempt,
    url: str | None = None,
    timezone: str | None = None,
    authors: Mapping[str, str | None] | None = None,
) -> Stored:
    command = partial(forum.remember, url=url, timezone=timezone, authors=authors)
    return _change(services, stored, attempt, f"remember {stored.version}", command)


def enter(
    services: Services, stored: Stored, attempt: Attempt, phase: str, rows: Sequence[Row], *, roll: bool
) -> Stored:
    """Enter the rows that count, up to the first refusal. A row's key keeps it from going in twice."""
    for row in (row for row in rows if row.counts):
        try:
            stored = _change(services, stored, attempt, row.draft.key, partial(_enter_row, phase, row))
        except Refused as refused:
            if refused.code != "already_announced":
                raise
    ending = timing.EndRound(round=phase)
    return (
        _change(services, stored, attempt, "roll", partial(timing.end_round, ruling=ending))
        if roll
        else stored
    )


def _enter_row(phase: str, row: Row, turn: Turn) -> None:
    if turn.match.current != phase:
        raise Refused("round_closed")
    if row.ruling is not None:
        rulings.rule(turn, row.draft.choice, row.ruling)
    elif row.proxy:
        posting.post_for(turn, phase, row.proxy)


def _change(services: Services, stored: Stored, attempt: Attempt, part: str, command: Command) -> Stored:
    """One of the several changes that a request makes, each under a key of its own."""
    match = changes.change(services, stored, replace(attempt, key=f"{attempt.key} {part}"), command).match
    return replace(stored, match=match, version=match.version)
