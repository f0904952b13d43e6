"""Reading a row as its player's move, and finding what casts doubt on that."""

from contextlib import suppress

from roundkeeper.games.reading import Doubt
from roundkeeper.models import Json
from roundkeeper.refusal import Refused
from roundkeeper.threads import dice_tags, doubts
from roundkeeper.threads.history import is_of, move_of
from roundkeeper.threads.inbox import Version
from roundkeeper.threads.proposals import Proposal, propose
from roundkeeper.threads.rehearsal import Rehearsal
from roundkeeper.threads.rows import Row


def as_move(rehearsal: Rehearsal, row: Row, *, is_last: bool) -> None:
    assert row.seat is not None
    seen = rehearsal.copy.sight(row.seat, rehearsal.move(row.seat))
    if not rehearsal.wording.face.can_post(seen):
        if rehearsal.copy.rests_on_dice and rehearsal.copy.is_expected(row.seat):
            rehearsal.doubt(row, "rests_on_dice")
        else:
            rehearsal.skip(row, "cannot_move")
        return
    row.can_fill_in = True
    rehearsal.offer_form(row)
    is_edit = rehearsal.history.entered(row.received) is not None
    proposal = (
        _read_edit(rehearsal, row, row.seat) if is_edit else read(rehearsal, row, rehearsal.move(row.seat))
    )
    if proposal is None:
        return
    row.post, row.words, row.held, row.names = (
        proposal.post,
        proposal.words,
        proposal.held,
        proposal.names,
    )
    if row.choice and row.choice.post is not None:
        row.post = {"text": proposal.words} | row.choice.post
    else:
        _weigh(rehearsal, row, row.seat, proposal, has_moved=row.player in seen.moved, is_edit=is_edit)
    rehearsal.drafts[row.key] = rehearsal.action(row, {"text": proposal.words})
    choice = row.received.choice
    is_overruled = not is_last and choice and choice.version > row.version and choice.post is not None
    rehearsal.try_move(row, is_final=is_last, may_count=not is_overruled)


def read(rehearsal: Rehearsal, row: Row, move: Json | None, version: Version | None = None) -> Proposal:
    """The post's reading, built on `move`."""
    assert row.seat is not None
    version = version or row.shown
    text = dice_tags.shown(version.text, rehearsal.facts.multiplier)
    italics = version.post.italics if _holds(rehearsal, row) else None
    return propose(rehearsal.wording, text, rehearsal.copy.sight(row.seat, move), italics, rehearsal.readings)


def _holds(rehearsal: Rehearsal, row: Row) -> bool:
    is_public = row.received.is_released or rehearsal.facts.publishes_all or (row.topic and not row.team)
    return rehearsal.game.secret_moves and rehearsal.terms.holds and not is_public


def _read_edit(rehearsal: Rehearsal, row: Row, seat: int) -> Proposal | None:
    """The reading of a post of which another version is in. None if only its words have changed."""
    received, history = row.received, rehearsal.history
    entered, entry = history.entered(received), history.last_post(received)
    assert entered and entry
    before = None if rehearsal.game.secret_moves else history.move_before(received, seat)
    new, is_same = read(rehearsal, row, before), False
    with suppress(Refused):
        is_same = new.post is not None and rehearsal.copy.move_in(seat, new.post) == move_of(entry)
    if old := next((one for one in received.versions if is_of(entered, one)), None):
        was = read(rehearsal, row, before, old)
        # What the edit adds may be an order that is not understood. A story that agrees is none.
        new_doubts = {one.code for one in new.doubts} - {one.code for one in was.doubts} - {"story"}
        is_same = (is_same or was.move == new.move) and not new_doubts
    if is_same and not (row.choice and row.choice.post):
        row.held, row.move = new.held, move_of(entry)
        rehearsal.try_words(row, seat, new)
        return None
    if not history.has_moved_since(received, seat) and (entry.standing or not move_of(entry)):
        return new
    rehearsal.doubt(row, "older_edit")
    return read(rehearsal, row, rehearsal.move(seat))


def _weigh(
    rehearsal: Rehearsal, row: Row, seat: int, proposal: Proposal, *, has_moved: bool, is_edit: bool
) -> None:
    """Add the doubts about a post's words, or skip it if it holds no move."""
    rehearsal.doubt(row, *doubts.about_words(row))
    if proposal.post is None and not proposal.doubts:
        is_unread = is_edit or "hidden" in row.codes
        if not is_unread and (row.topic or rehearsal.terms.unattended or (has_moved and not row.doubts)):
            rehearsal.skip(row, "chatter" if has_moved else "nothing")
        rehearsal.doubt(row, "nothing")
        return
    row.doubts += proposal.doubts
    is_in_interlude = any(began <= (row.written or 0) <= ended for began, ended in rehearsal.interludes)
    if is_in_interlude and not proposal.has_order_line:
        rehearsal.doubt(row, "in_interlude")
    if not is_edit and doubts.is_edited_unseen(row, rehearsal.copy.match):
        rehearsal.doubt(row, "edited_unseen")
    if seat in rehearsal.undoubted and read(rehearsal, row, rehearsal.undoubted[seat]).move not in (
        None,
        proposal.move,
    ):
        rehearsal.doubt(row, "rests_on_doubt")
    above, _, last_paragraph = row.text.rpartition("\n\n")
    if row.shown.post.is_open_ended and row.shown.words is None and above:
        without = read(rehearsal, row, rehearsal.move(seat), row.shown.model_copy(update={"words": above}))
        if proposal.move and without.move not in (None, proposal.move):
            row.doubts.append(
                Doubt(rehearsal.wording.w("thread.flaw_signature"), last_paragraph, "flaw_signature")
            )
    least, adds_up = rehearsal.match.setup.min_text, has_moved and not rehearsal.game.secret_moves
    if row.topic and proposal.move and proposal.length < least and not adds_up:
        short = rehearsal.wording.w.refusal(Refused("text_too_short", n=least, length=proposal.length))
        row.doubts.append(Doubt(short, code="too_short"))
