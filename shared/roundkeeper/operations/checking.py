"""Whether a match's records are whole: a checksum only shows that a backup is as it was written."""

from collections.abc import Mapping

from roundkeeper.matches.log import Entry
from roundkeeper.matches.notice import Notice
from roundkeeper.operations.target import Halt
from roundkeeper.store.deliveries import CHANNEL, NOTICE, ChannelState
from roundkeeper.store.matches import LOG, MATCH, Stored, log_key
from roundkeeper.store.packing import unpack_model
from roundkeeper.store.ports import Damaged, Item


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


def is_readable(record: Item) -> bool:
    """For a record beside the match's item."""
    key = record["sk"]
    try:
        if key.startswith(LOG):
            entry = unpack_model(Entry, record)
            return bool(key == log_key(entry.phase, entry.seq))
        if key.startswith(NOTICE):
            unpack_model(Notice, record)
        elif key.startswith(CHANNEL):
            return ChannelState.read(record).owed >= 0
    except Damaged:
        return False
    return True
