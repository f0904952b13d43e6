"""One change of a match that a forum post asks for. The same action is rehearsed and then carried out."""

from dataclasses import dataclass
from typing import Literal

from roundkeeper.matches import entries, posting, rulings, undoing
from roundkeeper.matches.entries import Origin
from roundkeeper.matches.posting import ProxyPost
from roundkeeper.matches.turn import Turn
from roundkeeper.models import Json
from roundkeeper.refusal import Refused


@dataclass
class Action:
    do: Literal["post", "reword", "rule"]
    phase: str
    row: str
    """The post's key in the inbox."""
    proxy: ProxyPost
    """For a ruling, `player` is its name and `post` its body."""
    origin: Origin
    is_told_by_a_die: bool = False
    """Whether a die decides what it causes, so that what follows cannot be rehearsed beforehand."""

    def __call__(self, turn: Turn) -> None:
        """Carry the action out. One whose key has been entered changes nothing, unless it amends."""
        if entries.was_entered(turn.match, self.proxy.key or "") and not self.proxy.amend:
            return
        if turn.match.current != self.phase:
            raise Refused("round_closed")
        if self.do == "post":
            posting.post_for(turn, self.phase, self.proxy, origin=self.origin)
        elif self.do == "reword":
            undoing.reword(turn, self.proxy, self.origin)
        else:
            rulings.rule(turn, self.proxy.player, self.proxy.post)
            entries.note_row(turn, self.proxy.key or "")

    def rehearse(self, turn: Turn) -> list[Json]:
        """Take it on a turn that will be thrown away, and give what may be told of it beforehand."""
        if self.do == "post":
            return posting.rehearse(turn, self.phase, self.proxy, self.origin)
        self(turn)
        return turn.entry.events
