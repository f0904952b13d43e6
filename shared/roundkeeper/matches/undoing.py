"""Changing what has been entered from a forum: a post's new words, and taking an entry back."""

from pydantic import Field

from roundkeeper import limits
from roundkeeper.games.protocol import MAX_TEXT
from roundkeeper.games.steps import Step
from roundkeeper.matches import entries
from roundkeeper.matches.entries import Origin
from roundkeeper.matches.inputs import Ruling
from roundkeeper.matches.kinds import Kind
from roundkeeper.matches.model import Written
from roundkeeper.matches.posting import ProxyPost
from roundkeeper.matches.turn import Turn
from roundkeeper.refusal import Refused
from roundkeeper.text import counted_length, tidy


class TakeBack(Ruling):
    """Take back the master's latest entry for a player, or an announcement, before the dice are rolled."""

    player: str | None = None
    ruling: str | None = Field(None, description="In place of `player`: a timed ruling, such as `announce`.")
    key: str | None = Field(None, description="If given, only an entry of this key is taken back.")


def reword(turn: Turn, proxy: ProxyPost, origin: Origin) -> None:
    """Give the entry `origin.edits` the text of `proxy.post`. The move and its place stay as they are."""
    if entries.is_repeat(turn, proxy.player, proxy, proxy.post):
        return
    turn.before_dice()
    seat, text = turn.seat_of(proxy.player), tidy(proxy.post["text"])
    if (length := counted_length(text)) > MAX_TEXT:
        raise Refused("too_long", length=length, limit=MAX_TEXT)
    if len(text.encode()) > limits.TEXT_BYTES:
        raise Refused("too_long", "bytes")
    entered = entries.facts(turn, seat, entries.prepare(turn, seat, proxy, proxy.post), origin)
    turn.spend(f"for {seat}", limits.POSTS_PER_PHASE, text)
    turn.take(Step(do="reword", seat=seat, facts=turn.game.facts(text), entered=entered))
    _log_for(turn, Kind.REWORDED, seat)
    turn.entry.text, turn.entry.edits = text, origin.edits
    entries.note_row(turn, proxy.key or "")


def take_back(turn: Turn, wanted: TakeBack) -> None:
    """Undo the master's latest entry for a player, or a ruling. A die that was shown stays."""
    phase = turn.before_dice()
    if (wanted.player is None) == (wanted.ruling is None):
        raise Refused("invalid_request", "take_back")
    if wanted.player is None:
        if phase.ruled.pop(wanted.ruling or "", None) is None:
            raise Refused("nothing_to_amend", "ruling")
        turn.take(Step(do="take_back", ruling=wanted.ruling))
        turn.log(Kind.TAKEN_BACK, wanted.reason, ruling=wanted.ruling)
        return
    seat = turn.seat_of(wanted.player)
    written, nick = phase.written.get(str(seat), Written()), turn.match.seats[seat].nick
    if written.entry is None or not written.earlier:
        raise Refused("nothing_to_amend", nick=nick)
    if wanted.key not in (None, written.entry.row):
        raise Refused("nothing_to_amend", "not_latest", nick=nick)
    *older, before = written.earlier
    turn.take(Step(do="take_back", seat=seat, body=before.standing))
    restored = before.model_copy(update={"earlier": older, "standing": None})
    if not older:
        restored.entry = None
    phase.written[str(seat)] = restored
    phase.final = [one for one in phase.final if one != seat]
    _log_for(turn, Kind.TAKEN_BACK, seat, wanted.reason)


def _log_for(turn: Turn, kind: Kind, seat: int, reason: str | None = None) -> None:
    person = turn.match.seats[seat]
    turn.log(kind, reason, audience=person.team if turn.game.secret_moves else None).nick = person.nick
