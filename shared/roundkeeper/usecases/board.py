"""Keeping the board up to date. No post waits for it: the picture is drawn when it is wanted."""

import secrets
from contextlib import suppress
from dataclasses import replace

from roundkeeper import changes
from roundkeeper.idempotency import Attempt
from roundkeeper.matches import tokens
from roundkeeper.matches.kinds import Kind
from roundkeeper.matches.model import Match
from roundkeeper.matches.turn import Turn
from roundkeeper.refusal import Refused
from roundkeeper.reports import board, image
from roundkeeper.reports.board import Mark
from roundkeeper.reports.phase_view import LogView
from roundkeeper.reports.site import Pages
from roundkeeper.reports.wording import Wording
from roundkeeper.services import Services
from roundkeeper.store import board as records
from roundkeeper.store.matches import Stored
from roundkeeper.store.ports import StoreError

MOST_BYTES = 250_000
"""Room for a hundred legible lines, within what a record can hold."""


def picture(services: Services, match: Match) -> bytes:
    """`board.png`. It is drawn only if it would differ from the one that was drawn last."""
    setup, table = match.setup, services.table
    svg = board.drawing(Wording(match, services.settings.site_url), records.marks(table, match))
    digest = tokens.digest(svg, *setup.colours.values())
    if png := records.picture(table, match.id, digest):
        return png
    png = image.as_png(svg, setup.game, setup.colours, MOST_BYTES)
    with suppress(StoreError):
        records.keep_picture(table, match.id, digest, png)
    return png


def site_pages(services: Services, public: LogView) -> Pages:
    """The match's public pages, whose index has the board in words."""
    marks = records.marks(services.table, public.wording.match)
    settings = services.settings
    return Pages(public, practice=settings.practice_matches > 0, site_name=settings.site_name, marks=marks)


def note_marks(services: Services, stored: Stored, marks: dict[str, Mark]) -> Stored:
    """Store how the posts were read. If that is news, the match's page is published anew."""
    match = stored.match
    assert match
    if match.setup.moves != "forum" or marks == records.marks(services.table, match):
        return stored

    def outdate_page(turn: Turn) -> None:
        turn.log(Kind.FORUM_NOTED)

    record = records.Marks(phase=match.current, marks=marks)
    changes.change_record(services, records.marks_key(match.id), lambda _: record)
    attempt = Attempt(tokens.system("board"), services.clock.now(), secrets.token_hex(16))
    # A flood of doubts may have used up the round's share of the log. The next post publishes the page.
    with suppress(Refused):
        match = changes.change(services, stored, attempt, outdate_page).match
    return replace(stored, match=match, version=match.version)
