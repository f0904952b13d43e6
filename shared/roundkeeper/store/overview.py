"""The index of seasons and matches that the operator and the organisers see.

Each has one row, and a bare key in one or two lists: those under way, or else the finished ones of the site
and of their organiser, newest first. A page reads all of the first list and the beginning of another.
A listed season is also in a list for the front page.
"""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Literal

from pydantic import Field

from roundkeeper.links import site_path
from roundkeeper.matches.model import Match
from roundkeeper.models import Model
from roundkeeper.store.conditions import NEW, Is, Value
from roundkeeper.store.packing import pack_model, unpack_model
from roundkeeper.store.ports import Damaged, Table

OVERVIEW, ROW, LIST = "overview", "row#", "list#"
_UNDER_WAY = f"{LIST}live#"
_LISTED = f"{LIST}listed#"
_END_OF_TIME = 10**12


class Need(Model):
    """Something that a person has to see to. It holds no secret."""

    words: str
    """The key of its sentence."""
    details: dict[str, str | int] = Field(default_factory=dict)
    section: str = ""
    """Where it is seen to, after the address of the match's console."""
    is_failure: bool = False
    """Whether the site itself is at fault. Those come first."""


class Row(Model):
    kind: Literal["match", "season"]
    id: str
    title: str
    game: str
    address: str
    """The path of its public page."""
    owner: str | None = None
    """The hash of its organiser's link. None for the operator's own."""
    status: str
    created: float
    needs: list[Need] = Field(default_factory=list)
    """A season's. A match's are found when it is shown, since time alone makes some of them."""
    listed: bool = False
    """Whether it is a season for the front page, which also reads the next two."""
    language: str = ""
    champion: str | None = None

    @classmethod
    def of(cls, match: Match) -> "Row":
        return cls(
            kind="match",
            id=match.id,
            title=match.setup.title,
            game=match.setup.game,
            address=site_path(match.id),
            owner=match.host,
            status=match.status,
            created=match.created,
        )

    @property
    def is_done(self) -> bool:
        return self.status == "finished" and not self.needs

    @property
    def place(self) -> str:
        """The row's sort key among the finished ones: newest first."""
        return f"{_END_OF_TIME - int(self.created):013}-{self.id}"

    @property
    def list_keys(self) -> set[str]:
        front = {_LISTED + self.place} if self.listed else set()
        if not self.is_done:
            return {_UNDER_WAY + self.id, *front}
        return {_finished(owner) + self.place for owner in (None, self.owner)} | front


def _finished(owner: str | None) -> str:
    return f"{LIST}{owner or 'all'}#"


class Overview:
    def __init__(self, table: Table) -> None:
        self._table = table

    def put(self, row: Row, version: int) -> None:
        """Store the row unless a later `version` of it is there. One that is unchanged costs a single read.

        The row is written last, so that a repeat finishes what a crash left undone.
        """
        old, old_version = self._read(row.id)
        if old == row or old_version > version:
            return
        for key in sorted(row.list_keys - (old.list_keys if old else set())):
            self._table.put({"pk": OVERVIEW, "sk": key, "id": row.id}, durable=False)
        self._unlist(old, but=row)
        record: dict[str, Value] = {
            "pk": OVERVIEW,
            "sk": ROW + row.id,
            "version": version,
            "body": pack_model(row),
        }
        if not self._table.put(record, NEW | Is("version", "<=", version), durable=False):
            self._unlist(row, but=self._read(row.id)[0])

    def put_match(self, match: Match) -> None:
        if not match.setup.practice:
            self.put(Row.of(match), match.version)

    def forget(self, row_id: str) -> None:
        self._unlist(self._read(row_id)[0], but=None)
        for key in (_UNDER_WAY + row_id, ROW + row_id):
            self._table.delete(OVERVIEW, key)

    def under_way(self, owner: str | None = None) -> list[Row]:
        """The rows still under way: one organiser's, or with None everyone's."""
        rows = self._rows(_UNDER_WAY)
        return [row for row in rows if not row.is_done and owner in (None, row.owner)]

    def finished(self, count: int, owner: str | None = None, start: str = "") -> list[Row]:
        """Up to `count` finished rows, newest first, beginning with the one whose `place` is `start`."""
        rows = self._rows(_finished(owner), start, page=count)
        return list(islice((row for row in rows if row.is_done), count))

    def listed_seasons(self, count: int) -> list[Row]:
        """Up to `count` seasons for the front page, newest first."""
        return list(islice(self._rows(_LISTED, page=count), count))

    def _rows(self, prefix: str, start: str = "", page: int | None = None) -> Iterator[Row]:
        for item in self._table.query(OVERVIEW, prefix, start=start, page=page):
            if row := self._read(item["id"])[0]:
                yield row

    def _read(self, row_id: str) -> tuple[Row | None, int]:
        """A row and its version. A damaged row counts as none, so that the next `put` replaces it."""
        with suppress(Damaged):
            if item := self._table.get(OVERVIEW, ROW + row_id):
                return unpack_model(Row, item), item["version"]
        return None, 0

    def _unlist(self, row: Row | None, *, but: Row | None) -> None:
        for key in sorted(row.list_keys - (but.list_keys if but else set()) if row else ()):
            self._table.delete(OVERVIEW, key)
