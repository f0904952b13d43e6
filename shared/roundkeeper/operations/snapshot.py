"""Reading a table that is in use, a match at a time, so that each is as it was at one of its versions."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain
from typing import NamedTuple

from roundkeeper.families import Kept, family_of, is_readable
from roundkeeper.links import season_in
from roundkeeper.operations.checking import damage
from roundkeeper.operations.target import Halt
from roundkeeper.store.matches import LOG, Stored
from roundkeeper.store.packing import unpack_model
from roundkeeper.store.ports import MATCH, Damaged, Item, Table
from roundkeeper.store.seasons import SEASON, StoredSeason

PASSING = ("lease", "holder", "failures", "error")
"""Attributes that tell of the workers of one host, and mean nothing on another."""


class Contents(NamedTuple):
    """What one scan of a table finds to save."""

    match_ids: list[str]
    """Those of erased matches too, and of any of which only a log is left."""
    others: list[Item]
    """The records that belong to none of those."""

    @property
    def season_ids(self) -> list[str]:
        """The ids of all seasons, erased ones included."""
        return sorted(season_in(record["pk"]) for record in self.others if record["sk"] == SEASON)


def contents(table: Table) -> Contents:
    matches, others = set(), []
    for record in table.scan():
        family = family_of(record)
        if record["sk"] == MATCH or record["sk"].startswith(LOG):
            matches.add(record["pk"])
        elif (
            family is None or season_in(record["pk"]) or family.kept not in (Kept.NOT_SAVED, Kept.WITH_MATCH)
        ):
            others.append(record)
    return Contents(sorted(matches), [record for record in others if record["pk"] not in matches])


def match_ids(table: Table) -> list[str]:
    return contents(table).match_ids


@dataclass
class Snapshot:
    """Iterates over every record to save. `sound`, `damaged` and `unknown` are complete only afterwards."""

    table: Table
    sound: int = 0
    seasons: int = 0
    damaged: dict[str, Halt] = field(default_factory=dict)
    """By match, or by partition. What is left of a damaged one is saved too."""
    unknown: list[str] = field(default_factory=list)
    """The keys of records of no family, which are saved as they are."""

    def __iter__(self) -> Iterator[Item]:
        matches, others = contents(self.table)
        for record in chain(self._others(others), *map(self._match, matches)):
            if family_of(record) is None:
                self.unknown.append(f"{record['pk']} {record['sk']}")
            yield {name: value for name, value in record.items() if name not in PASSING}

    def _others(self, records: list[Item]) -> Iterator[Item]:
        for record in records:
            if not is_readable(record):
                self.damaged[record["pk"]] = Halt("record_unreadable", record=record["sk"])
            elif record["sk"] == SEASON:
                self.seasons += unpack_model(StoredSeason, record).season is not None
            yield record

    def _match(self, match_id: str) -> Iterator[Item]:
        records = {record["sk"]: record for record in self._records(match_id)}
        if found := damage(records):
            self.damaged[match_id] = found
        else:
            self.sound += "body" in records[MATCH]
        yield from records.values()

    def _records(self, match_id: str) -> list[Item]:
        with suppress(Damaged, KeyError, TypeError, ValueError):
            return _at_one_version(self.table, match_id)
        left: list[Item] = []
        with suppress(Damaged):
            left += self.table.query(match_id, page=1)
        # If nothing can be read, the bare key is saved, so that a restore names the match too.
        return left or [{"pk": match_id, "sk": MATCH}]


def _at_one_version(table: Table, match_id: str) -> list[Item]:
    """A match's records as of one version: its item is read first, and what is newer is cut off."""
    item = table.get(match_id, MATCH) or {}
    if (match := Stored.read(item).match) is None:
        return [item]
    # The attribute `version` is not the match's own while a restore is under way.
    item["version"] = match.version
    kept = [item]
    for record in table.query(match_id):
        family = family_of(record)
        if record["sk"] == MATCH or (family and family.kept is Kept.NOT_SAVED):
            continue
        if saved := family.as_of(record, match) if family else record:
            kept.append(saved)
    # If it was erased meanwhile, part of its log may have gone before it was read.
    latest = table.get(match_id, MATCH)
    return [latest] if latest and "body" not in latest else kept
