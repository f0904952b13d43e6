"""Seasons in the table: each has its own record, and one result record for each of its matches."""

from collections.abc import Iterator
from dataclasses import dataclass

from pydantic import Field

from roundkeeper.links import season_folder
from roundkeeper.seasons import progress
from roundkeeper.seasons.model import Season
from roundkeeper.seasons.results import Result
from roundkeeper.store.conditions import Is, Lacks
from roundkeeper.store.packing import FORMAT, due_at, pack_model, unpack_model
from roundkeeper.store.ports import Changes, Hint, Table
from roundkeeper.store.versioned import Record, RecordKey

SEASON, RESULT = "season", "result#"


class StoredSeason(Record):
    """A season with its worker's bookkeeping, or the tombstone of one that was erased."""

    season: Season | None = None
    changed: float = 0
    published: int = 0
    """The season's revision up to which its pages and notices are out."""
    told: int = 0
    """How many of its events have become notices."""
    doomed: list[str] = Field(default_factory=list)
    """Of an erased season: its matches."""
    wipe_at: float | None = None

    def due(self) -> float | None:
        if (season := self.season) is None:
            return self.wipe_at
        is_behind = self.published < season.revision or any(map(season.is_behind, season.matches()))
        return self.changed if is_behind else progress.next_due(season)


def season_key(season_id: str) -> RecordKey[StoredSeason]:
    return RecordKey(StoredSeason, season_folder(season_id), SEASON)


@dataclass(frozen=True)
class Heard:
    """A result record as it was read."""

    match: str
    result: Result | None
    """None once the match has been erased, or is being replaced from a backup."""
    mark: str
    """Changes with each write."""
    is_due: bool


class Results:
    """A season's result records. Each stays due until the season has taken it in, so none is missed."""

    def __init__(self, table: Table, season_id: str) -> None:
        self._table, self._pk = table, season_folder(season_id)

    def write(self, result: Result, now: float) -> Hint:
        """Store a match's result. Harmless to repeat or race: an earlier version never replaces a later."""
        version, sk = result.version, RESULT + result.match
        changes: Changes = {
            "format": FORMAT,
            "body": pack_model(result),
            "version": version,
            "mark": str(version),
        }
        is_later = Lacks("version") | Is("version", "<", version)
        self._table.update(self._pk, sk, {**changes, **due_at(self._pk, now)}, is_later)
        return Hint(self._pk, sk)

    def forget(self, match_id: str, now: float) -> Hint:
        self._table.put({"pk": self._pk, "sk": RESULT + match_id, "mark": "gone", **due_at(self._pk, now)})
        return Hint(self._pk, RESULT + match_id)

    def read(self) -> Iterator[Heard]:
        for item in self._table.query(self._pk, RESULT):
            result = unpack_model(Result, item) if "body" in item else None
            yield Heard(item["sk"].removeprefix(RESULT), result, item.get("mark", ""), "due" in item)

    def settle(self, heard: Heard) -> None:
        """Take a result out of the due index, unless it has been written again since it was read."""
        self._table.update(
            self._pk, RESULT + heard.match, due_at(self._pk, None), Is("mark", "=", heard.mark)
        )
