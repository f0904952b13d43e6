"""Reading a table that is in use, a match at a time, so that each is as it was at one of its versions."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from roundkeeper.matches.notice import PER_ENTRY
from roundkeeper.operations.checking import damage
from roundkeeper.operations.target import Halt
from roundkeeper.store.deliveries import CHANNEL, NOTICE
from roundkeeper.store.matches import LOG, MATCH, Stored
from roundkeeper.store.packing import pack_model, unpack_model
from roundkeeper.store.ports import Damaged, Item, Table
from roundkeeper.store.records import ORGANISERS
from roundkeeper.webhooks.progress import Progress

PASSING = ("lease", "holder", "failures", "error")
"""Attributes that tell of the workers of one host, and mean nothing on another."""


def match_ids(table: Table) -> list[str]:
    """Those of erased matches too, and of any of which only a log is left."""
    return sorted({item["pk"] for item in table.scan() if item["sk"] == MATCH or item["sk"].startswith(LOG)})


def number_of(item: Item) -> int:
    """Of a log entry or a notice."""
    return int(item["sk"].rpartition("#")[2])


@dataclass
class Snapshot:
    """Everything but the front page's list, which a rebuild makes anew, and the day's count of practice."""

    table: Table
    sound: int = 0
    damaged: dict[str, Halt] = field(default_factory=dict)
    """Both are known once it has been read. What is left of a damaged match is in it too."""

    def __iter__(self) -> Iterator[Item]:
        yield from self.table.query(ORGANISERS)
        for match_id in match_ids(self.table):
            records = {record["sk"]: record for record in self._records(match_id)}
            if found := damage(records):
                self.damaged[match_id] = found
            else:
                self.sound += "body" in records[MATCH]
            for record in records.values():
                yield {name: value for name, value in record.items() if name not in PASSING}

    def _records(self, match_id: str) -> list[Item]:
        with suppress(Damaged, KeyError, TypeError, ValueError):
            return _at_one_version(self.table, match_id)
        left: list[Item] = []
        with suppress(Damaged):
            left += self.table.query(match_id, page=1)
        # If nothing can be read, the bare key is saved, so that a restore names the match too.
        return left or [{"pk": match_id, "sk": MATCH}]


def _at_one_version(table: Table, match_id: str) -> list[Item]:
    """The match's item is read first. All that it rests on was written before it, and the rest is cut."""
    item = table.get(match_id, MATCH) or {}
    if (match := Stored.read(item).match) is None:
        return [item]
    # The attribute `version` is not the match's own while a restore is under way.
    item["version"], last_notice = match.version, (match.version + 1) * PER_ENTRY - 1
    kept = [item]
    for record in table.query(match_id):
        key = record["sk"]
        if key.startswith(CHANNEL):
            kept.append(_owing_no_more_than(record, last_notice))
        elif key != MATCH and not (
            (key.startswith(LOG) and number_of(record) >= match.version)
            or (key.startswith(NOTICE) and number_of(record) > last_notice)
        ):
            kept.append(record)
    # If it was erased meanwhile, part of its log may have gone before it was read.
    latest = table.get(match_id, MATCH)
    return [latest] if latest and "body" not in latest else kept


def _owing_no_more_than(channel: Item, last_notice: int) -> Item:
    """A restored match numbers its notices on from here, and the channel must not take them for sent."""
    if channel["owed"] <= last_notice:
        return channel
    channel = channel | {"owed": last_notice}
    if "body" in channel:
        progress = unpack_model(Progress, channel)
        progress.lost = {number: why for number, why in progress.lost.items() if number <= last_notice}
        if progress.done >= last_notice or (progress.current or 0) > last_notice:
            progress = Progress(
                done=last_notice, **progress.model_dump(include={"lost", "stopped", "chat", "urged"})
            )
        channel["body"] = pack_model(progress)
    return channel
