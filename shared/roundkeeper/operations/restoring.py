"""Putting a backup into a host, which may be in use. Whatever is cut short is finished by a repeat."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import Literal

from roundkeeper.chatbot.records import BINDING
from roundkeeper.families import Kept, family_of, forget_match, is_readable
from roundkeeper.links import season_in
from roundkeeper.matches.log import Entry
from roundkeeper.matches.model import Match
from roundkeeper.operations.snapshot import contents
from roundkeeper.services import Services
from roundkeeper.store.conditions import NEW, Has, Is, Lacks
from roundkeeper.store.deliveries import CHANNEL
from roundkeeper.store.matches import LOG, Stored, log_key, number_of
from roundkeeper.store.packing import due_at, unpack, unpack_model
from roundkeeper.store.ports import MATCH, Damaged, Item, Table
from roundkeeper.workers.publishing import rebuild_match

Outcome = Literal["restored", "same", "newer", "diverged", "erased", "stays_erased", "mended", "damaged_here"]
FENCE = -2
"""The version of a match whose records are being replaced. No writer holds it, so none gets through."""


def restore_outside_matches(services: Services, backup: Table, *, overwrite: bool) -> int:
    """Restore the records of no match or season. Gives how many were left out as perhaps revoked."""
    table, left_out = services.table, 0
    is_in_use = cache(lambda: any(one["sk"] == MATCH and "body" in one for one in table.scan()))
    for record in contents(backup).others:
        family, present = family_of(record), table.get(record["pk"], record["sk"])
        if not is_readable(record) or season_in(record["pk"]):
            continue
        if family and family.kept is Kept.IN_NEW_SITE and not (present or overwrite) and is_in_use():
            left_out += 1
        elif present and not is_readable(present):
            table.put(record)
        else:
            table.put(record, NEW | Is("version", "<", record.get("version", 0)))
    return left_out


def has_chats(records: Mapping[str, Item]) -> bool:
    """Whether the match has channels, follows a forum, or has a chat bound to the bot."""
    match = Stored.read(records[MATCH]).match
    return bool(
        match and (match.channels or match.forum.following or any(key.startswith(BINDING) for key in records))
    )


@dataclass(frozen=True)
class Restoring:
    """The restoring of one match from a backup. `records` are by sort key."""

    services: Services
    records: Mapping[str, Item]
    overwrite: bool

    @property
    def _id(self) -> str:
        return str(self.records[MATCH]["pk"])

    def run(self) -> Outcome:
        """Restore the match and give the outcome. It starts over if the stored match changes meanwhile."""
        saved = Stored.read(self.records[MATCH])
        while True:
            try:
                present = self.services.matches.load(self._id)
                if present and present.match is None:
                    return "stays_erased"
                outcome = self._restore(saved.match, present) if saved.match else self._erase(saved, present)
            except Damaged:
                if not self.overwrite:
                    return "damaged_here"
                self._start_over()
                return replace(self, overwrite=False).run()
            if outcome:
                return outcome

    def _start_over(self) -> None:
        """Delete the stored match, which is damaged and so cannot be compared with the backup's."""
        self.services.table.delete(self._id, MATCH)
        forget_match(self.services, self._id)

    def _mend_log(self) -> bool:
        """Put back lost entries. A log is only ever added to, so the backup's is this one's beginning."""
        there = {record["sk"] for record in self.services.table.query(self._id, LOG) if is_readable(record)}
        lost = [record for key, record in self.records.items() if key.startswith(LOG) and key not in there]
        for record in lost:
            self.services.table.put(record)
        return bool(lost)

    def _erase(self, saved: Stored, present: Stored | None) -> Outcome | None:
        erased = saved.erased or 0
        if present is None:
            tombstone = {**self.records[MATCH], **due_at(self._id, None)}
            return "stays_erased" if self.services.table.put(tombstone, NEW) else None
        if present.match and present.match.last and present.match.last.at > erased and not self.overwrite:
            return "diverged"
        # Due since the erasure, so the next sweep has the referee wipe its log and its pages.
        self.services.matches.bury(self._id, erased)
        return "erased"

    def _restore(self, match: Match, present: Stored | None) -> Outcome | None:
        outcome = self._compare(match, present.match) if present and present.match else "restored"
        goes_back = outcome in ("newer", "diverged")
        if outcome == "diverged" and not self.overwrite:
            return outcome
        cut_short = outcome == "same" and present is not None and present.version == FENCE
        if outcome == "restored" or cut_short or (goes_back and self.overwrite):
            if not self._replace(present, goes_back=goes_back):
                return None
            outcome = "restored"
        elif self._mend_log():
            outcome = "mended"
            if present and present.failures and present.due:
                retry = min(present.due, self.services.clock.now())
                self.services.matches.clear_failures(self._id, present.version, retry)
        # Also for a match that is there already: an earlier restore may have ended just before this.
        for key, record in self.records.items():
            if key != MATCH and "due" in record:
                asleep = Has("format") & Lacks("due")
                self.services.table.update(self._id, key, due_at(self._id, record["due"]), asleep)
        rebuild_match(self.services, self._id)
        return outcome

    def _compare(self, saved: Match, present: Match) -> Outcome:
        """How the stored match relates to the backup's.

        One continues the other if it has its latest entry.
        """
        assert saved.last and present.last
        if present.version > saved.version:
            theirs = self.services.table.get(self._id, log_key(saved.last.phase, saved.version))
            return "newer" if theirs and unpack_model(Entry, theirs) == saved.last else "diverged"
        if present.version == saved.version:
            return "same" if present.last == saved.last else "diverged"
        ours = (
            unpack_model(Entry, record)
            for key, record in self.records.items()
            if key.startswith(LOG) and number_of(record) == present.version
        )
        return "restored" if present.last in ours else "diverged"

    def _replace(self, present: Stored | None, *, goes_back: bool) -> bool:
        """Write the backup's records over the stored ones. False if the match has changed meanwhile.

        The match's item comes last, so that nobody plays on a part of its log.
        """
        services, table = self.services, self.services.table
        if present and not table.update(
            self._id, MATCH, {"version": FENCE}, Is("version", "=", present.version)
        ):
            return False
        there = {record["sk"]: record for record in table.query(self._id)}
        for key in there.keys() - self.records.keys():
            table.delete(self._id, key)
        for key, record in self.records.items():
            if key.startswith(CHANNEL) and not goes_back:
                record = _with_all_sent(record, there.get(key))
            if key != MATCH and there.get(key) != record:
                # Not due yet: a worker that came before the match is there would drop the record.
                table.put(record | due_at(self._id, None))
        if goes_back or (there and not present):
            # Else the pages and the card of the later version would refuse to give way.
            forget_match(services, self._id)
        return table.put(self.records[MATCH], NEW | Is("version", "=", FENCE))


def _with_all_sent(saved: Item, present: Item | None) -> Item:
    """A channel's record by which nothing that either host has sent is sent again."""
    if present and is_readable(present) and _sent(present) > _sent(saved):
        return saved | {"body": present["body"], "owed": max(saved["owed"], present["owed"])}
    return saved


def _sent(channel: Item) -> int:
    return int(unpack(channel).get("done", -1)) if "body" in channel else -1
