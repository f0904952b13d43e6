"""Whether a match's records are whole: a checksum only shows that a backup is as it was written."""

from collections.abc import Mapping

from roundkeeper.families import is_readable
from roundkeeper.operations.target import Halt
from roundkeeper.store.matches import LOG, Stored
from roundkeeper.store.ports import MATCH, Damaged, Item


def damage(records: Mapping[str, Item]) -> Halt | None:
    """The first thing that is wrong with a match, given its records by their sort keys."""
    if MATCH not in records:
        return Halt("record_missing", record=MATCH)
    try:
        match = Stored.read(records[MATCH]).match
    except Damaged:
        return Halt("record_unreadable", record=MATCH)
    if match is None:
        return None
    if unreadable := next((key for key, record in records.items() if not is_readable(record)), None):
        return Halt("record_unreadable", record=unreadable)
    logged = {int(key.rpartition("#")[2]) for key in records if key.startswith(LOG)}
    if missing := [number for number in range(1, match.version) if number not in logged]:
        return Halt("entries_missing", n=len(missing), first=missing[0])
    return None
