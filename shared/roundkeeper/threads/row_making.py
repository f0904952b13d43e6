"""The inbox's rows: whether each post is in already, is left out, announces something, or is a move."""

import re
from collections import Counter
from collections.abc import Sequence

from roundkeeper.matches import entries
from roundkeeper.matches.entries import Origin
from roundkeeper.matches.kinds import Kind
from roundkeeper.matches.log import Entry
from roundkeeper.matches.payloads import Posted, Ruled
from roundkeeper.matches.posting import ProxyPost
from roundkeeper.refusal import Refused
from roundkeeper.reports.wording import Wording
from roundkeeper.threads import announcing, dice_tags, doubts, guessing, keys, move_reading, timeline
from roundkeeper.threads.actions import Action
from roundkeeper.threads.history import is_of, move_of
from roundkeeper.threads.inbox import Choice, Inbox
from roundkeeper.threads.rehearsal import Rehearsal, Terms
from roundkeeper.threads.rows import Row, Rows
from roundkeeper.times import stamp

OVERRULED = (
    "left_out_by_master",
    "edit_left_out",
    "taken_back",
    "vanished",
    "other_round",
    "guest",
    "other_team",
)
"""The causes for which a post is not read as a move, unless the master takes it in after all."""


def make_rows(wording: Wording, log: Sequence[Entry], inbox: Inbox, now: float, terms: Terms) -> Rows:
    """Read and rehearse each post of the inbox. `log` is the open phase's, as stored."""
    rehearsal = Rehearsal(wording, log, inbox, now, terms)
    phase, whole = rehearsal.match.current, rehearsal.terms.for_post_for
    stages = timeline.stages(rehearsal.posts, rehearsal.history, rehearsal.span, phase, whole=whole)
    rows = [row for stage in stages for row in [_row(rehearsal, stage)] if stage.is_last]
    for name, form in rehearsal.rulings.items():
        if rehearsal.copy.match.phase and name not in rehearsal.copy.match.phase.ruled:
            announcing.point_out(rows, form, rehearsal.wording)
    if rehearsal.terms.unattended:
        guessing.add_guesses(rows, rehearsal.drafts, rehearsal.copy)
    return Rows(rows, rehearsal.copy.absent, rehearsal.plan)


def _row(rehearsal: Rehearsal, stage: timeline.Stage) -> Row:
    received, version = stage.received, stage.version
    row, author = Row(received, version, stage.written), rehearsal.authors.of(received)
    rehearsal.seat(row, author.seat)
    row.text = dice_tags.shown(version.text, rehearsal.facts.multiplier)
    row.is_old = row.written is not None and row.written < rehearsal.span.start
    row.entry_key = keys.unused(rehearsal.copy.match, version.keys[0])
    row.entry_keys = [
        one.row for one in rehearsal.history.in_force(received) if one.kind is not Kind.REWORDED
    ]
    entered = rehearsal.history.entered(received)
    if entered and (is_of(entered, version) or entered.kind is Kind.RULED):
        _recall(rehearsal, row, entered)
        return row
    row.choice = _choice(rehearsal, row)
    if stage.is_last and row.key == rehearsal.terms.filling_in and not row.is_chosen:
        row.choice = Choice(
            phase=rehearsal.match.current, version=row.version, state="entered", by="", since=0
        )
    if cause := _left_out(rehearsal, row):
        rehearsal.skip(row, cause)
    elif name := announcing.announced_by(row, rehearsal.facts, rehearsal.rulings):
        _announce(rehearsal, row, name)
    elif cause := _no_move(rehearsal, row):
        rehearsal.skip(row, cause)
    else:
        rehearsal.doubt(row, *filter(None, [author.doubt]))
        rehearsal.doubt(
            row, *doubts.about_time(row, rehearsal.match, rehearsal.history, rehearsal.span, rehearsal.now)
        )
        move_reading.as_move(rehearsal, row, is_last=stage.is_last)
    if row.cause in OVERRULED and row.seat is not None and not rehearsal.terms.for_post_for:
        proposal = move_reading.read(rehearsal, row, rehearsal.move(row.seat))
        row.post, row.move, row.held, row.can_fill_in = (
            proposal.post,
            proposal.move or None,
            proposal.held,
            True,
        )
    return row


def _choice(rehearsal: Rehearsal, row: Row) -> Choice | None:
    """The person's choice that holds for this row, if any.

    Leaving a post out holds for its earlier versions, and for an edit that changes only words.
    """
    choice = row.received.choice
    taken_back = rehearsal.history.taken_back(row.received, row.shown)
    if (
        not choice
        or choice.phase != rehearsal.match.current
        or (taken_back and choice.since < taken_back.seq)
    ):
        return None
    if choice.version == row.version or (choice.state == "skipped" and choice.version > row.version):
        return choice
    judged = next((one for one in row.received.versions if one.number == choice.version), None)
    if choice.state == "skipped" and judged and row.seat is not None:
        return (
            choice
            if move_reading.read(rehearsal, row, None, judged).move
            == move_reading.read(rehearsal, row, None).move
            else None
        )
    return None


def _left_out(rehearsal: Rehearsal, row: Row) -> str:
    received = row.received
    if rehearsal.history.taken_back(received, row.shown):
        return "" if row.is_chosen else "taken_back"
    if row.choice and not row.is_chosen:
        return "edit_left_out" if rehearsal.history.entered(received) else "left_out_by_master"
    is_known = any(entries.was_entered(rehearsal.match, key) for key in received.keys)
    if is_known and not rehearsal.history.has_seen(received):
        return "entered_before"
    return "vanished" if received.is_vanished and not row.is_chosen else ""


def _no_move(rehearsal: Rehearsal, row: Row) -> str:
    """Why the post is no move, as a code, or "". A person can overrule that if its author is a player."""
    post = row.shown.post
    if row.seat is None:
        return "other_round" if row.is_old and not row.is_chosen else "not_a_player"
    causes = {
        "other_round": row.is_old,
        "guest": post.is_guest or post.is_masked,
        "other_team": row.team not in (None, rehearsal.match.seats[row.seat].team),
    }
    return next((cause for cause, holds in causes.items() if holds and not row.is_chosen), "")


def _announce(rehearsal: Rehearsal, row: Row, name: str) -> None:
    body = rehearsal.wording.face.read_ruling(name, {}) | (
        {"written_at": stamp(row.written)} if row.written else {}
    )
    proxy = ProxyPost(player=name, post=body, key=row.entry_key)
    action = Action("rule", rehearsal.match.current, row.key, proxy, Origin())
    try:
        turn, told = rehearsal.copy.attempt(action)
    except Refused as refused:
        row.cause, row.cause_in_words = "not_announced", rehearsal.wording.w.refusal(refused)
        return
    row.action, row.ruling, row.effects = action, name, rehearsal.wording.lines(told)
    if rehearsal.is_wanted(row):
        rehearsal.enter(action, turn)


def _recall(rehearsal: Rehearsal, row: Row, entered: Entry) -> None:
    """Fill in the row of a post that is entered already.

    It can be mended or taken back while it is the master's latest entry for its player.
    """
    rehearsal.skip(row, "entered")
    row.entry_key, entry = entered.row, rehearsal.history.last_post(row.received)
    if entry is None or entry.step is None or entry.step.seat is None:
        row.ruling, row.can_take_back = Ruled.of(entered).ruling, True
        row.effects = rehearsal.wording.lines(entered.events)
        return
    rehearsal.seat(row, entry.step.seat)
    row.move, row.is_unconfirmed = move_of(entry), Posted.of(entry).unconfirmed
    row.post = (row.move or {}) | {"text": rehearsal.history.words(row.received)}
    events = (event for one in rehearsal.history.in_force(row.received) for event in one.events)
    row.offences = [event for event in events if event["type"] in rehearsal.wording.face.offences]
    latest = entries.latest(rehearsal.match, entry.step.seat)
    row.can_take_back = row.can_fill_in = bool(latest and latest.row == entry.row)
    rehearsal.offer_form(row)
    if rehearsal.game.secret_moves or row.key == rehearsal.terms.filling_in:
        proposal = move_reading.read(rehearsal, row, None)
        row.words, row.names = proposal.words, proposal.names
        # `post-for`, and a release that held nothing back, entered the post with all its words.
        is_whole = _words(f"{proposal.words} {proposal.held}") <= _words(row.post["text"])
        row.held = "" if is_whole else proposal.held


def _words(text: str) -> Counter[str]:
    return Counter(re.findall(r"\w+", text))
