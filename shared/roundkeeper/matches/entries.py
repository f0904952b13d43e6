"""Posts that the master enters: when each was written, and whether it is in already.

A post's time is turned into facts for the log (`Entered`), so that a replay needs no clock.
"""

import json
from collections.abc import Iterable
from dataclasses import dataclass

from pydantic import Field

from roundkeeper import limits
from roundkeeper.games.protocol import Entered
from roundkeeper.matches import tokens
from roundkeeper.matches.inputs import Ruling
from roundkeeper.matches.log import Entry
from roundkeeper.matches.model import MastersEntry, Match, Written
from roundkeeper.matches.payloads import Posted
from roundkeeper.matches.turn import Turn
from roundkeeper.models import Json
from roundkeeper.refusal import Refused
from roundkeeper.times import read_time, stamp


class Provenance(Ruling):
    """Where an entry comes from, and what it is meant to replace."""

    written_at: str | None = Field(None, description="When the player wrote it. Not in the future.")
    key: str | None = Field(
        None,
        min_length=1,
        max_length=limits.ROW_KEY_LENGTH,
        description="Names the post. A key that was entered before, in any round, changes nothing.",
    )
    late: bool = Field(
        False, description="Enter it although it was written after the deadline, or before the standing move."
    )
    amend: bool = Field(False, description="Replace the master's latest entry for this player.")


@dataclass(frozen=True)
class Origin:
    """What the inbox knows of an entry, beyond what a request can say."""

    edits: str = ""
    """The key of the entry whose words it replaces."""
    claimed: float | None = None
    """When the post first made its claim, if that was before this version was written."""
    is_unconfirmed: bool = False
    is_rough: bool = False
    is_in_topic: bool = False


NO_ORIGIN = Origin()


def was_entered(match: Match, key: str) -> bool:
    return _row_digest(key) in match.rows


def entered_rows(log: Iterable[Entry]) -> dict[str, Entry]:
    """The log's latest entry for each forum post's key. Entries are as stored, so moves may be secret."""
    return {entry.row: entry for entry in log if entry.row}


def latest(match: Match, seat: int) -> MastersEntry | None:
    """The master's latest entry for the seat in the open phase, unless the player has moved since."""
    return match.phase.written.get(str(seat), Written()).entry if match.phase else None


def is_repeat(turn: Turn, nick: str, source: Provenance, post: Json) -> bool:
    """Whether this post was entered before.

    A key may come again only to amend its entry with another post.
    """
    if source.key is None or not was_entered(turn.match, source.key):
        return False
    slip = latest(turn.match, turn.seat_of(nick)) if source.amend else None
    return slip is None or slip.row != source.key or slip.post == _post_digest(post)


def past_time(turn: Turn, typed: str) -> float:
    time = read_time(typed)
    if time > turn.arrival:
        raise Refused("bad_time", "future", typed=typed[:40])
    return time


def is_late(turn: Turn, time: float) -> bool:
    return not turn.match.paused and time >= turn.running().deadline


def prepare(turn: Turn, seat: int, source: Provenance, post: Json, edits: str = "") -> MastersEntry:
    """Build the record of a post that the master enters, or refuse one that was written too late.

    An amendment keeps the key and time of the entry that it amends, unless it has its own. Once a seat has a
    post from a forum, the master's further entries add to its description too.
    """
    last = latest(turn.match, seat)
    time = None if source.written_at is None else past_time(turn, source.written_at)
    if time is not None and is_late(turn, time) and not source.late:
        raise Refused("round_closed", "written_late")
    entry = MastersEntry(
        row=source.key or "",
        written=time,
        arrived=turn.arrival,
        post=_post_digest(post),
        adds=source.key is not None or time is not None or bool(last and last.adds),
        amends=source.amend,
        insists=source.late,
        edits=edits,
    )
    if source.amend:
        if last is None:
            raise Refused("nothing_to_amend", nick=turn.match.seats[seat].nick)
        entry.row, entry.arrived = entry.row or last.row, last.arrived
        entry.written = last.written if time is None else time
        entry.edits = last.edits
    return entry


def facts(turn: Turn, seat: int, entry: MastersEntry, origin: Origin) -> Entered:
    """What the game is told of an entry, such as which rulings and posts were written after it.

    In a game of secret moves nobody is told who wrote when.
    """
    phase, time = turn.running(), origin.claimed or entry.written or entry.arrived
    rivals = {} if entry.written is None or turn.game.secret_moves else phase.written
    return Entered(
        amend=entry.amends,
        adds=entry.adds,
        before=[name for name, made in phase.ruled.items() if time < made],
        outrun_by=sorted(
            int(one) for one, theirs in rivals.items() if theirs.latest > time and int(one) != seat
        ),
        unconfirmed=origin.is_unconfirmed,
        rough=origin.is_rough,
    )


def check_replaces(turn: Turn, seat: int, entry: MastersEntry) -> None:
    """Refuse an entry that may not replace the seat's standing move, such as one written before it."""
    written, nick = _written(turn, seat), turn.match.seats[seat].nick
    if entry.amends:
        if written.is_own:
            raise Refused("nothing_to_amend", nick=nick)
    elif entry.written is not None and entry.written < (written.move or 0) and not entry.insists:
        raise Refused("outdated", nick=nick)


def record(turn: Turn, seat: int, entry: MastersEntry | None, replaced: Json | None, origin: Origin) -> None:
    """Note the post that has just been logged. With no `entry` it is the player's own.

    `replaced` is the move that stood before it. An entry that the master typed counts as written then.
    """
    written = turn.running().written[str(seat)] = _written(turn, seat)
    if entry and not entry.amends:
        before = written.model_copy(update={"earlier": [], "standing": replaced})
        written.earlier = [*written.earlier, before][-limits.ENTRIES_UNDONE :]
    time = int(turn.arrival) if entry is None else entry.written
    written.latest = max(written.latest, time or 0)
    if turn.entry.standing:
        typed_at = int(entry.arrived) if entry and not entry.row else None
        written.move, written.is_own, written.entry = time or typed_at, entry is None, None
        written.earlier = written.earlier if entry else []
    if entry is None:
        return
    written.entry, turn.entry.edits = entry, entry.edits
    note_row(turn, entry.row)
    if entry.written is not None:
        Posted(written_at=stamp(entry.written)).add_to(turn.entry)
    if origin.is_unconfirmed:
        Posted(unconfirmed=True).add_to(turn.entry)
    if origin.is_in_topic:
        Posted(in_topic=True).add_to(turn.entry)


def note_row(turn: Turn, key: str) -> None:
    """Mark the turn's entry as made from the forum post of this key, which is then never entered again."""
    turn.entry.row = key
    if key and not was_entered(turn.match, key):
        turn.match.rows = [*turn.match.rows, _row_digest(key)][-limits.ROWS_KEPT :]


def _written(turn: Turn, seat: int) -> Written:
    return turn.running().written.get(str(seat), Written())


def _row_digest(key: str) -> str:
    return tokens.digest(key, size=6)


def _post_digest(post: Json) -> str:
    return tokens.digest(json.dumps(post, sort_keys=True), size=6)
