"""The table on SQLite."""

import json
from collections.abc import Iterator
from sqlite3 import Connection
from typing import Any

from roundkeeper.server.database import Database
from roundkeeper.store.conditions import Condition, as_stored
from roundkeeper.store.packing import whole_record
from roundkeeper.store.ports import Changes, Damaged, Item, Table

ROWS_AT_ONCE = 200
_COLUMNS = ("pk", "sk", "due", "body")
"""The attributes that have a column. The others are together in one, as JSON."""
_ROWS = "SELECT pk, sk, due, body, CAST(attributes AS BLOB) FROM records"
_ROW = f"{_ROWS} WHERE pk = ? AND sk = ?"


def _item(row: tuple[Any, ...]) -> Item:
    """A row as a record. Unreadable attributes are left out, so it is found damaged when it is used."""
    item = {name: value for name, value in zip(_COLUMNS, row, strict=False) if value is not None}
    try:
        return {**json.loads(row[-1]), **item}
    except (TypeError, ValueError):
        return item


def as_row(item: Item) -> tuple[Any, ...]:
    attributes = {name: value for name, value in item.items() if name not in _COLUMNS}
    return *map(item.get, _COLUMNS), json.dumps(attributes)


def write_record(connection: Connection, item: Item) -> None:
    connection.execute(
        "INSERT INTO records VALUES (?, ?, ?, ?, ?) ON CONFLICT (pk, sk) DO UPDATE "
        "SET due = excluded.due, body = excluded.body, attributes = excluded.attributes",
        as_row(item),
    )


def _present(connection: Connection, pk: object, sk: object) -> Item:
    row = connection.execute(_ROW, (pk, sk)).fetchone()
    return _item(row) if row else {}


class SqliteTable(Table):
    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, pk: str, sk: str) -> Item | None:
        return next(map(_item, self._database.read(_ROW, pk, sk)), None)

    def put(self, item: Changes, when: Condition | None = None, *, durable: bool = True) -> bool:
        with self._database.writing(durable=durable) as connection:
            if holds := when is None or when.holds(_present(connection, item["pk"], item["sk"])):
                write_record(connection, whole_record(item))
        return holds

    def update(self, pk: str, sk: str, changes: Changes, when: Condition | None = None) -> bool:
        with self._database.writing() as connection:
            present = _present(connection, pk, sk)
            if holds := when is None or when.holds(present):
                merged = {**present, **changes, "pk": pk, "sk": sk}
                write_record(connection, {k: as_stored(v) for k, v in merged.items() if v is not None})
        return holds

    def delete(self, pk: str, sk: str) -> None:
        with self._database.writing() as connection:
            connection.execute("DELETE FROM records WHERE pk = ? AND sk = ?", (pk, sk))

    def query(
        self,
        pk: str,
        prefix: str = "",
        *,
        start: str = "",
        newest_first: bool = False,
        page: int | None = None,
    ) -> Iterator[Item]:
        order, count, last = "DESC" if newest_first else "ASC", page or ROWS_AT_ONCE, None
        query = f"{_ROWS} WHERE pk = ? AND sk BETWEEN ? AND ? AND sk IS NOT ? ORDER BY sk {order} LIMIT ?"
        low, high = prefix + start, prefix + "~"
        while True:
            rows = self._database.read(query, pk, low, high, last, count)
            yield from map(_item, rows)
            if len(rows) < count:
                return
            last = rows[-1][1]
            low, high = (low, last) if newest_first else (last, high)

    def due(self, until: float) -> Iterator[Item]:
        query = "SELECT pk, sk, due FROM records WHERE due <= ? ORDER BY due"
        return (
            {"pk": pk, "sk": sk, "due": due} for pk, sk, due in self._database.read(query, as_stored(until))
        )

    def scan(self) -> Iterator[Item]:
        """Every record, read key by key, so that a row on a damaged page of the file costs no other row."""
        query = f"SELECT pk, sk FROM records WHERE (pk, sk) > (?, ?) ORDER BY pk, sk LIMIT {ROWS_AT_ONCE}"
        keys = [("", "")]
        while keys := self._database.read(query, *keys[-1]):
            for pk, sk in keys:
                try:
                    item = self.get(pk, sk)
                except Damaged:
                    item = {"pk": pk, "sk": sk}
                if item:
                    yield item
