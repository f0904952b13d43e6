"""An open SQLite file that threads share, with its errors as the product's own."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Lock
from typing import Any

from roundkeeper.store.ports import Damaged, DiskFull, StoreError

NO_ROOM = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_SHMSIZE)


@contextmanager
def own_errors() -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        code = getattr(error, "sqlite_errorcode", None)
        # An error with no code is Python's own, about a text that it cannot decode.
        if code == sqlite3.SQLITE_CORRUPT or (code is None and isinstance(error, sqlite3.OperationalError)):
            raise Damaged from error
        cause = getattr(error, "sqlite_errorname", type(error).__name__)
        raise (DiskFull if code in NO_ROOM else StoreError)(cause, str(error)) from error


class Database:
    """An open database. Reads have their own connection, so that none waits for a write to reach the disk."""

    def __init__(self, reader: sqlite3.Connection, writer: sqlite3.Connection) -> None:
        self.is_cut_short = False
        """Whether the file is shorter than its header says."""
        self._reader, self._reading = reader, Lock()
        self._writer, self._writing = writer, Lock()

    def read(self, query: str, *values: object) -> list[Any]:
        with self._reading, own_errors():
            return self._reader.execute(query, values).fetchall()

    def is_sound(self) -> bool:
        """Whether SQLite can read every page of the file. It reads them all."""
        try:
            return not self.is_cut_short and self.read("PRAGMA main.quick_check(1)") == [("ok",)]
        except Damaged:
            return False

    @contextmanager
    def writing(self, *, durable: bool = True) -> Iterator[sqlite3.Connection]:
        """Hold the only connection for writing. Each statement is a transaction, on disk when it returns.

        A write that is not `durable` reaches the disk with the next one that is, since the log keeps order.
        """
        with self._writing, own_errors():
            self._writer.execute(f"PRAGMA synchronous = {'FULL' if durable else 'NORMAL'}")
            yield self._writer

    def checkpoint(self) -> None:
        """Move the write-ahead log into the file and empty it. A full disk or a reader leaves it as it is."""
        with suppress(StoreError, Damaged), self.writing() as connection:
            (usual,) = connection.execute("PRAGMA busy_timeout").fetchone()
            try:
                connection.executescript("PRAGMA busy_timeout = 100; PRAGMA wal_checkpoint(TRUNCATE)")
            finally:
                connection.execute(f"PRAGMA busy_timeout = {usual}")

    def close(self) -> None:
        """Close both connections, the reader last.

        A reader may not delete the log's files, so a full disk need not make them anew.
        """
        with self._writing, self._reading:
            self._writer.close()
            self._reader.close()
