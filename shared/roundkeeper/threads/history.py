"""What the open phase's log says of the inbox's posts: which are entered, and which were taken back.

The log is the only record of that, so a crash between two writes can neither lose a post nor repeat it.
"""

from collections.abc import Sequence

from roundkeeper.matches import descriptions
from roundkeeper.matches.kinds import Kind
from roundkeeper.matches.log import Entry
from roundkeeper.matches.payloads import Posted, Ruled
from roundkeeper.models import Json
from roundkeeper.threads.inbox import Received, Version
from roundkeeper.threads.keys import CLAIM, WORDS, slot_of, squeezed, without_suffix, words_of


class History:
    """The open phase's log, by the inbox's posts. `log` is as stored, so its moves may be secret."""

    def __init__(self, log: Sequence[Entry], posts: Sequence[Received]) -> None:
        self._log = [entry.model_copy() for entry in log if entry.step]
        descriptions.retract_slips(self._log)
        for n, entry in enumerate(self._log):
            later = (one for one in self._log[n:] if one.kind is Kind.TAKEN_BACK)
            if entry.kind is Kind.RULED and any(
                Ruled.of(one).ruling == Ruled.of(entry).ruling for one in later
            ):
                Posted(slip=True, taken_back=True).add_to(entry)
        self._owners = {key: one.key for one in posts for key in one.keys}
        made = [without_suffix(entry.row) for entry in self._log if entry.row]
        known = {self._owners[key] for key in made if key in self._owners}
        # A version that was entered without the inbox, or by a release, belongs to the post of its slot.
        slots = {slot_of(one.key): one.key for one in sorted(posts, key=lambda one: one.key not in known)}
        self._owners |= {
            key: slots[slot_of(key)] for key in made if key not in self._owners and slot_of(key) in slots
        }
        for entry in self._log:
            _recognise_signature(entry, [one for one in posts if one.key == self._owner(entry)])
        self.unowned = [key for key in made if key not in self._owners]
        """The keys of the entries whose posts are not in the inbox."""

    def add(self, entry: Entry) -> None:
        """Note an entry that has been rehearsed."""
        self._log.append(entry)

    def in_force(self, received: Received) -> list[Entry]:
        """The post's entries that have not been amended or taken back, oldest first."""
        own = [entry for entry in self._own(received) if not Posted.of(entry).slip]
        keys = {entry.row for entry in own}
        return [entry for entry in own if entry.kind is not Kind.REWORDED or entry.edits in keys]

    def entered(self, received: Received) -> Entry | None:
        """The entry of its latest version that is wholly entered."""
        whole = [entry for entry in self.in_force(received) if not entry.row.endswith((CLAIM, WORDS))]
        # An amendment bears the key of the version that it amends, whose words may have been replaced.
        reworded = [entry for entry in whole if entry.kind is Kind.REWORDED and entry.edits == whole[-1].row]
        return next(reversed(reworded or whole), None)

    def last_post(self, received: Received) -> Entry | None:
        """The entry that holds its words and its move."""
        return next((entry for entry in reversed(self.in_force(received)) if entry.kind is Kind.POST), None)

    def words(self, received: Received) -> str | None:
        entries = self.in_force(received)
        return entries[-1].text if entries else None

    def has_seen(self, received: Received) -> bool:
        """Whether any of it was entered in this phase, even if that no longer stands."""
        return bool(self._own(received))

    def taken_back(self, received: Received, version: Version) -> Entry | None:
        slips = (entry for entry in reversed(self._own(received)) if Posted.of(entry).taken_back)
        return next((entry for entry in slips if is_of(entry, version)), None)

    def move_before(self, received: Received, seat: int) -> Json | None:
        """The seat's move before the post was first entered."""
        move = None
        for entry in self._moves(seat):
            if self._owner(entry) == received.key:
                break
            move = move_of(entry)
        return move

    def latest_move(self, seat: int) -> Entry | None:
        return next(reversed(self._moves(seat)), None)

    def has_moved_since(self, received: Received, seat: int) -> bool:
        """Whether the seat's standing move comes from something that was entered after this post."""
        latest, own = self.latest_move(seat), self.last_post(received)
        places = [id(entry) for entry in self._log]
        return bool(latest and own and places.index(id(latest)) > places.index(id(own)))

    def _moves(self, seat: int) -> list[Entry]:
        return [entry for entry in self._log if entry.standing and entry.step and entry.step.seat == seat]

    def _own(self, received: Received) -> list[Entry]:
        return [entry for entry in self._log if self._owner(entry) == received.key]

    def _owner(self, entry: Entry) -> str | None:
        return self._owners.get(without_suffix(entry.row)) if entry.row else None


def is_of(entry: Entry, version: Version) -> bool:
    return words_of(entry.row) in map(words_of, version.keys)


def move_of(entry: Entry) -> Json | None:
    move = (entry.step and entry.step.move) or {}
    return move if move or entry.standing else None


def _recognise_signature(entry: Entry, owners: Sequence[Received]) -> None:
    """Give a post the key of an entry that was made from a copy of it with a signature.

    Such an entry has an unedited post's words, and more.
    """
    for received in owners:
        first, key = received.versions[0], without_suffix(entry.row)
        is_longer = first.text and squeezed(entry.text).startswith(squeezed(first.text))
        if key not in received.keys and is_longer and not first.post.is_edited:
            first.keys.append(key)
