"""Matches and their logs in the table."""

from collections.abc import Iterator
from dataclasses import dataclass

from roundkeeper.games.protocol import TEAMS
from roundkeeper.matches.log import Entry
from roundkeeper.matches.model import Match
from roundkeeper.pacing import paced
from roundkeeper.store.conditions import NEW, Has, Is, Lacks
from roundkeeper.store.packing import FORMAT, due_at, pack_model, unpack_model
from roundkeeper.store.ports import MATCH, Damaged, Item, Table

LOG = "log#"


@dataclass(frozen=True)
class Stored:
    """A match's item. The fields beside `match` are the referee's bookkeeping, outside the version."""

    match: Match | None
    """None for the tombstone of an erased match."""
    version: int
    published: int
    """The version up to which pages and notices are out."""
    failures: int = 0
    error: str = ""
    due: float | None = None
    erased: float | None = None

    @classmethod
    def read(cls, item: Item) -> "Stored":
        if not isinstance(item.get("version"), int) or not item.keys() & {"body", "erased"}:
            raise Damaged
        return cls(
            match=unpack_model(Match, item) if "body" in item else None,
            version=item["version"],
            published=item.get("published", 0),
            failures=item.get("failures", 0),
            error=item.get("error", ""),
            due=item.get("due"),
            erased=item.get("erased"),
        )


def log_key(phase: str, seq: int) -> str:
    return f"{LOG}{phase}#{seq:07}"


def number_of(item: Item) -> int:
    """The number in the sort key of a log entry or a notice."""
    return int(item["sk"].rpartition("#")[2])


class Matches:
    def __init__(self, table: Table) -> None:
        self._table = table

    def load(self, match_id: str) -> Stored | None:
        item = self._table.get(match_id, MATCH)
        return Stored.read(item) if item else None

    def has_no_news(self, match_id: str, tag: str) -> bool:
        """Whether `tag` is still a team's `news_tag`. One read, and nothing is unpacked."""
        return tag in (self._table.get(match_id, MATCH) or {}).get("news", "").split()

    def save(self, match: Match, replaces: Entry | None, now: float) -> bool:
        """Write the version that follows the entry `replaces`. False if another writer was first.

        The item carries its latest entry, so a change and its entry are one write. The entry that gives
        way is copied to the log first, which is harmless to repeat. The new version is due at once, so
        that the sweep finds it if its hint is lost.
        """
        changes = {
            "format": FORMAT,
            "body": pack_model(match),
            "version": match.version,
            "news": " ".join(map(match.news_tag, TEAMS)),
            **due_at(match.id, now),
        }
        if replaces is None:
            return self._table.update(match.id, MATCH, changes, NEW)
        key = log_key(replaces.phase, replaces.seq)
        self._table.put({"pk": match.id, "sk": key, "body": pack_model(replaces)}, durable=False)
        return self._table.update(match.id, MATCH, changes, Is("version", "=", replaces.seq))

    def entry(self, match: Match, phase: str, seq: int) -> Entry:
        if match.last and match.last.seq == seq:
            return match.last
        item = self._table.get(match.id, log_key(phase, seq))
        if item is None:
            raise Damaged(f"entry {seq} is not in the log")
        return unpack_model(Entry, item)

    def log(self, match: Match, phase: str | None = None) -> list[Entry]:
        """The entries of one phase, or all of them, in order and as of this version of the match."""
        entries = [entry for entry in self._entries(match.id, phase) if entry.seq < match.version]
        if match.last and phase in (None, match.last.phase):
            entries.append(match.last)
        return sorted(entries, key=lambda entry: entry.seq)

    def _entries(self, match_id: str, phase: str | None) -> Iterator[Entry]:
        for item in paced(self._table.query(match_id, f"{LOG}{phase}#" if phase else LOG)):
            yield unpack_model(Entry, item)

    def settle(self, match_id: str, version: int, due: float | None) -> bool:
        """Record that this version is published, and when the match next needs the referee.

        False if the match has changed meanwhile. It then stays due, and only the progress is recorded.
        """
        done = {"published": version, "failures": None, "error": None, **due_at(match_id, due)}
        if self._table.update(match_id, MATCH, done, Is("version", "=", version)):
            return True
        self.record_progress(match_id, version)
        return False

    def record_progress(self, match_id: str, published: int) -> None:
        behind = Has("body") & (Lacks("published") | Is("published", "<", published))
        self._table.update(match_id, MATCH, {"published": published}, behind)

    def record_failure(self, match_id: str, version: int, failures: int, error: str, retry: float) -> None:
        changes = {"failures": failures, "error": error, **due_at(match_id, retry)}
        self._table.update(match_id, MATCH, changes, Is("version", "=", version))

    def clear_failures(self, match_id: str, version: int, retry: float) -> None:
        changes = {"failures": None, "error": None, **due_at(match_id, retry)}
        self._table.update(match_id, MATCH, changes, Is("version", "=", version))

    def bury(self, match_id: str, now: float, created: float | None = None) -> None:
        """Replace the match by a tombstone. Its version is one that no writer can be holding.

        With `created`, the match's card is later found without reading the list of finished matches.
        """
        tombstone = {"version": -1, "erased": now, "created": created and int(created)}
        self._table.put({"pk": match_id, "sk": MATCH, **tombstone, **due_at(match_id, now)})

    def wipe(self, match_id: str, again: float | None) -> None:
        """Delete all that an erased match left beside its tombstone, and say when to look once more."""
        for item in self._table.query(match_id):
            if item["sk"] != MATCH:
                self._table.delete(match_id, item["sk"])
        self._table.update(match_id, MATCH, due_at(match_id, again))
