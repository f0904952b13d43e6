"""Putting a version of a match before the public: its pages first, then the notices that link to them."""

from collections.abc import Iterable

from roundkeeper import changes
from roundkeeper.chatbot import records as bot
from roundkeeper.families import forget_match
from roundkeeper.following import record as following
from roundkeeper.matches.kinds import Kind
from roundkeeper.matches.log import Entry
from roundkeeper.matches.model import Match
from roundkeeper.reports import site
from roundkeeper.reports.notices import notices, retold
from roundkeeper.reports.phase_view import LogView
from roundkeeper.services import Services
from roundkeeper.store.ports import EXPORT, Page
from roundkeeper.usecases import board, fixtures, reading

ENTRIES_AT_ONCE = 40
"""A long backlog goes out in parts, each of which ends well within the function's timeout."""


def publish(services: Services, match: Match, published: int) -> int:
    """Publish what has changed since the version `published`, and give the version that is now out.

    Every step is harmless to repeat. A practice match has no pages on the site: the api renders them.
    """
    if match.setup.practice or published >= match.version:
        return match.version
    log_view = reading.log_view(services, match)
    waiting = [(phase, seq) for phase, seq in match.outbox if seq > published]
    owed = [
        next(entry for entry in log_view.entries(phase) if entry.seq == seq)
        for phase, seq in waiting[:ENTRIES_AT_ONCE]
    ]
    if not all(entry.traits.routine for entry in owed):
        services.overview.put_match(match)
    names = site.outdated(match, owed)
    _put_pages(services, log_view, names)
    if any(entry.withdraws_words for entry in owed):
        _catch_up(services, match, names)
        services.site.remove(match.id, EXPORT)
    if owed and match.setup.listed:
        services.records.list_match(match)
    if match.season and not all(entry.traits.routine and not entry.closed for entry in owed):
        fixtures.report(services, match)
    if owed and match.channels:
        _notify(services, log_view, owed)
    out = owed[-1].seq if len(owed) < len(waiting) else match.version
    if owed:
        following.wake(services, match, published=out)
        bot.wake(services, match)
    return out


def rebuild(services: Services, match: Match, only: str | None = None) -> int:
    """Write a match's pages anew, or `only` one of them, tell no channel, and give their number."""
    if only is None:
        services.overview.put_match(match)
        bot.rebuild(services, match.id)
    names = [] if match.setup.practice else [name for name in site.names(match) if only in (None, name)]
    _put_pages(services, reading.log_view(services, match), names)
    if match.season and only is None:
        fixtures.report(services, match)
    if match.setup.listed and only is None:
        services.records.list_match(match)
    return len(names)


def rebuild_match(services: Services, match_id: str, only: str | None = None) -> int | None:
    """Load a match and `rebuild` it, even while a referee is at work. None if there is no such match."""
    stored = services.matches.load(match_id)
    if stored is None or stored.match is None:
        return None
    try:
        return rebuild(services, stored.match, only)
    finally:
        # The referee may have wiped an erased match's pages before the last of these was written.
        if (latest := services.matches.load(match_id)) and latest.match is None:
            forget_match(services, match_id)


def _put_pages(services: Services, log_view: LogView, names: Iterable[str]) -> None:
    match = log_view.wording.match
    pages = board.site_pages(services, log_view)
    for name in names:
        services.site.publish(match.id, match.version, Page(name, pages.make(name)))


def _catch_up(services: Services, match: Match, names: list[str]) -> None:
    """Write these pages again if the match has changed meanwhile.

    Words that are taken back give a page its old ETag again, and S3 then lets a slow worker's put pass.
    """
    latest = changes.load(services, match.id)[1]
    if latest.version > match.version:
        _put_pages(services, reading.log_view(services, latest), names)


def _notify(services: Services, log_view: LogView, owed: Iterable[Entry]) -> None:
    match, deliveries = log_view.wording.match, services.deliveries
    made = []
    for entry in owed:
        if entry.kind is not Kind.CHANNEL_RESENT:
            made += notices(log_view, entry)
        elif copy := deliveries.copy(match, entry):
            made.append(retold(log_view, copy))
    services.hints.send(*deliveries.post(match, made, services.clock.now()))
