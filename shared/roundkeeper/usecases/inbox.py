"""What is asked of a match's inbox: taking posts in, listing them, and entering or leaving out each."""

import json
import secrets
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import partial
from typing import Annotated, Literal

from pydantic import Field

from roundkeeper import changes
from roundkeeper.chatbot import records as bot
from roundkeeper.following import record as following
from roundkeeper.idempotency import Attempt
from roundkeeper.matches import prose, timing, tokens
from roundkeeper.matches.inputs import Sloppy
from roundkeeper.matches.model import Match, round_of
from roundkeeper.matches.tokens import Caller
from roundkeeper.models import Input, Json
from roundkeeper.refusal import Refused
from roundkeeper.reports.wording import Wording
from roundkeeper.services import Services
from roundkeeper.store import inbox as records
from roundkeeper.store.matches import Stored
from roundkeeper.threads import announcing, arrivals, closed_rounds
from roundkeeper.threads.arrivals import Accounts, Batch
from roundkeeper.threads.inbox import Choice
from roundkeeper.threads.keys import without_suffix
from roundkeeper.threads.posts import Thread, ThreadRefused
from roundkeeper.threads.rehearsal import Terms
from roundkeeper.threads.rows import Row, Rows
from roundkeeper.threads.span import Span
from roundkeeper.usecases import board, inbox_entering, open_inbox
from roundkeeper.usecases.open_inbox import OpenInbox
from roundkeeper.usecases.threads import check_round
from roundkeeper.words import Language

OLD_POSTS_KEPT = 10
"""Of a paste's posts from earlier rounds, which the master may still take in."""


class Decision(Input):
    state: Annotated[Literal["entered", "skipped"], Sloppy] = Field(
        description="`skipped` also takes back a post that was entered."
    )
    post: Json | None = Field(None, description="In place of the reading. Without `text` the words stay.")
    ruling: str | None = Field(None, description="Enter it as this announcement, such as `announce`.")
    version: int | None = Field(None, description="If given, a post that was edited since is refused.")


# Reading


def open_rows(
    services: Services, match: Match, language: Language | None = None, filling_in: str = ""
) -> Rows:
    check_round(match)
    terms = replace(open_inbox.terms_of(match), filling_in=filling_in)
    return open_inbox.rehearse(services, match, open_inbox.load(services, match), terms, language)


def rows(
    services: Services, match: Match, phase: str | None = None, language: Language | None = None
) -> list[Row]:
    """The inbox's rows: of the open phase, or as an earlier one left them."""
    phase = phase or match.current
    if match.phase and not match.over and phase in (match.phase.id, str(match.phase.round)):
        return open_rows(services, match, language).rows
    if not match.seats:
        return []
    prose.check_phase(match, phase)
    posts = records.posts(services.table, match.id, round_of(phase))
    wording = Wording(match, services.settings.site_url, language)
    return closed_rounds.rows(wording, services.matches.log(match, phase), posts)


def open_doubts(services: Services, match: Match) -> list[Row]:
    """The doubts that `settle_doubts` would enter."""
    if match.phase is None or match.over:
        return []
    found = open_inbox.rehearse(services, match, open_inbox.load(services, match), Terms(unattended=True))
    return [row for row in found.rows if row.guess and not row.is_refused]


def preview(
    services: Services, match: Match, thread: Thread, language: Language | None, *, hold: bool
) -> Rows:
    """A thread's rows, each as one request to `post-for`. Nothing is stored."""
    inbox = open_inbox.load(services, match)
    inbox.posts = arrivals.receive(inbox, match, Batch(thread.posts, services.clock.now()))
    return open_inbox.rehearse(services, match, inbox, Terms(for_post_for=True, holds=hold), language)


# Taking in


def take_in(
    services: Services,
    match_id: str,
    caller: Caller,
    batches: Sequence[Batch],
    *,
    unattended: bool,
    accounts: Accounts,
) -> bool:
    """Store one reading of a followed forum, and if `unattended` enter its sure posts. True if any is new."""
    stored, match = changes.load(services, match_id)
    if match.phase is None or match.over:
        return False
    shown = [
        (one.topic, one.team, one.whole, [post.model_dump_json() for post in one.posts]) for one in batches
    ]
    reading = json.dumps([shown, unattended, list(accounts.referee), list(accounts.masters)])
    if records.facts(services.table, match_id).last_reading == tokens.digest(reading, str(match.version)):
        return False
    inbox = OpenInbox(services, stored, _attempt(services, caller))
    inbox.terms, facts = Terms(unattended=unattended), inbox.inbox.facts
    facts.referee, facts.masters = list(accounts.referee), list(accounts.masters)
    for batch in batches:
        arrivals.receive(inbox.inbox, match, batch)
    is_new = inbox.save()
    is_new |= bool(unattended and inbox.enter())
    rehearsed, found = inbox.match.version, inbox.finish()
    is_left = (unattended and found.plan) or any("future" in row.codes for row in found.rows)
    if not is_left and inbox.match.version <= rehearsed + 1:
        facts.last_reading = tokens.digest(reading, str(inbox.match.version))
        inbox.save()
    if is_new:
        bot.wake(services, inbox.match)
        board.picture(services, inbox.match)
    return is_new


def hand_over(services: Services, stored: Stored, attempt: Attempt, thread: Thread) -> Stored:
    """Store the posts that a master has pasted or fetched."""
    inbox = opened(services, stored, attempt)
    facts, start = inbox.inbox.facts, Span.of(inbox.match).start
    old = [post for post in thread.posts if post.posted and max(post.posted, post.edited or 0) < start]
    dropped = set(map(id, old[:-OLD_POSTS_KEPT]))
    posts = [post for post in thread.posts if id(post) not in dropped]
    arrivals.receive(inbox.inbox, inbox.match, Batch(posts, attempt.arrival))
    # Another page may hold what the earlier ones lacked at either end.
    earlier = facts.gaps if facts.gaps_in == inbox.phase else thread.gaps
    facts.gaps = [gap for gap in thread.gaps if gap in earlier or gap not in ("earlier", "later")]
    facts.gaps_in = inbox.phase
    return after_change(services, inbox)


# Deciding


def decide(
    services: Services,
    stored: Stored,
    attempt: Attempt,
    key: str,
    wanted: Decision,
    *,
    at_once: bool = True,
    takes_back: bool = True,
    language: Language | None = None,
) -> Stored:
    """Enter a post, leave it out or take it back. A player may only settle a doubt of their own.

    Unless `at_once`, a post that is to be entered waits for `confirm`, which keeps the order of writing.
    Unless `takes_back`, leaving out a post that has been entered meanwhile is refused.
    """
    inbox = opened(services, stored, attempt)
    row = find(inbox, key)
    _check_right(attempt.caller, row, wanted)
    if wanted.state == "skipped" and (wanted.post is not None or wanted.ruling):
        raise ThreadRefused("skipped_with_post")
    if wanted.version not in (None, row.version, row.received.latest.number):
        raise ThreadRefused("outdated", "edited")
    if wanted.ruling and wanted.ruling not in announcing.forms(Wording(inbox.match, "")):
        raise ThreadRefused("no_such_ruling")
    if row.is_entered and wanted.version in (None, row.version):
        if wanted.state == "entered":
            if wanted.post is not None:
                inbox_entering.amend(inbox, row, wanted.post)
            return after_change(services, inbox)
        if not takes_back:
            raise ThreadRefused("outdated", "entered")
        inbox_entering.take_back(inbox, row)
    who = inbox.match.seats if attempt.caller.role == "player" else inbox.match.masters
    row.received.choice = Choice(
        phase=inbox.phase,
        version=wanted.version or row.version,
        state=wanted.state,
        # A tap on a page that was drawn earlier must not drop another master's correction.
        post=row.choice.post if wanted.post is None and row.choice else wanted.post,
        ruling=wanted.ruling or (row.ruling if wanted.post is None and wanted.state == "entered" else ""),
        by=who[attempt.caller.index].nick,
        since=inbox.match.version,
    )
    if wanted.state == "entered":
        inbox_entering.take(inbox, row.key, at_once=at_once, language=language)
    return after_change(services, inbox, enters=attempt.caller.role == "master")


def _check_right(caller: Caller, row: Row, wanted: Decision) -> None:
    if caller.role == "master":
        return
    is_own_doubt = row.seat == caller.seat and row.is_undecided and not row.needs_master
    is_plain = wanted.post is None and not wanted.ruling and wanted.version in (None, row.version)
    if caller.role != "player" or not (is_own_doubt and is_plain) or "too_short" in row.codes:
        raise Refused("forbidden", "inbox")


def confirm(
    services: Services,
    stored: Stored,
    attempt: Attempt,
    phase: str,
    agreed: Collection[str],
    *,
    roll: bool = False,
) -> tuple[Stored, int]:
    """Enter the ready rows that the master has seen, in the order written, and give their number.

    `agreed` holds the `stamp` of each. With `roll` the round then ends, but only if no row
    is left waiting. An unattended match settles its doubts first.
    """
    inbox = opened(services, stored, attempt, phase)
    ready = [row for row in inbox.rows().rows if row.counts]
    only = {row.key for row in ready if row.is_chosen or row.stamp in agreed}
    entered = inbox.enter(only)
    left = inbox.finish().rows
    if roll and inbox.is_open:
        if any(row.counts or (row.is_undecided and not inbox.terms.unattended) for row in left):
            raise ThreadRefused("still_waiting")
        inbox_entering.settle(inbox)
        inbox.run(partial(timing.end_round, ruling=timing.EndRound(round=inbox.phase)), "roll")
    following.wake(services, inbox.match)
    return inbox.stored, len(entered)


def hand_over_and_confirm(
    services: Services, stored: Stored, attempt: Attempt, thread: Thread, agreed: Collection[str]
) -> tuple[Stored, int]:
    """Store a thread, and `confirm` those of its posts whose keys the master has from `preview`."""
    stored, versions = hand_over(services, stored, attempt, thread), set(map(without_suffix, agreed))

    def named() -> list[Row]:
        found = opened(services, stored, attempt).rows().rows
        return [row for row in found if not versions.isdisjoint(row.received.latest.keys)]

    for row in named():
        if row.is_undecided or row.has_late_edit:
            wanted = Decision(state="entered", version=row.received.latest.number)
            stored = decide(services, stored, attempt, row.key, wanted, at_once=False)
    assert stored.match
    return confirm(services, stored, attempt, stored.match.current, [row.stamp for row in named()])


def settle_doubts(services: Services, match_id: str, caller: Caller, phase: str) -> None:
    """Enter the best guess for each player who needs one, if this phase's dice are still waiting."""
    stored, match = changes.load(services, match_id)
    if match.current == phase and match.dice_wait(services.clock.now()):
        inbox = OpenInbox(services, stored, _attempt(services, caller))
        inbox.terms = Terms(unattended=True)
        inbox.enter()
        inbox_entering.settle(inbox)


# What these share


def _attempt(services: Services, caller: Caller) -> Attempt:
    return Attempt(caller, services.clock.now(), secrets.token_hex(16))


def opened(services: Services, stored: Stored, attempt: Attempt, phase: str | None = None) -> OpenInbox:
    assert stored.match
    check_round(stored.match, phase or attempt.round)
    return OpenInbox(services, stored, attempt)


def find(inbox: OpenInbox, key: str) -> Row:
    if row := inbox.rows().find(key):
        return row
    raise Refused("not_found", "inbox")


def after_change(services: Services, inbox: OpenInbox, *, enters: bool = True) -> Stored:
    """Store a person's change. In an unattended match, whatever it has made sure goes in."""
    inbox.inbox.facts.last_reading = ""
    inbox.save()
    if enters and inbox.terms.unattended:
        inbox.enter()
    inbox.finish()
    following.wake(services, inbox.match)
    bot.wake(services, inbox.match)
    return inbox.stored
