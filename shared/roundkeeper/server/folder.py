"""The data folder: its database, the lock that keeps a second server out, and a few settings."""

import secrets
import sqlite3
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from threading import Event
from typing import Self

from roundkeeper.server import schema
from roundkeeper.server.database import NO_ROOM, Database
from roundkeeper.server.refusal import ServerRefused

DATABASE, LOCK, LOG, TOKEN = "roundkeeper.sqlite3", "lock", "functions.log", "operator-token"
LAST_BACKUP = "last-backup"
LULL_SECONDS = 2.0
MOST_BUSY_LOOKS = 15
_PRIVATE = 0o600
_CAUSES = {
    sqlite3.SQLITE_BUSY: "folder_busy",
    sqlite3.SQLITE_CORRUPT: "folder_damaged",
    **dict.fromkeys(NO_ROOM, "folder_full"),
}


def _is_corrupt(connection: sqlite3.Connection, query: str) -> bool:
    try:
        connection.execute(query).fetchall()
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_CORRUPT:
            return True
        raise
    return False


class Folder:
    """An open data folder. One process at a time may write to it, while any number read it."""

    def __init__(self, path: Path, *, read_only: bool = False) -> None:
        self.path = path
        self._file, self._log = path / DATABASE, path / f"{DATABASE}-wal"
        try:
            with ExitStack() as self._held:
                self.database = self._open_to_read() if read_only else self._open_to_write()
                self._held = self._held.pop_all()
        except (OSError, sqlite3.Error) as error:
            if known := _CAUSES.get(getattr(error, "sqlite_errorcode", 0)):
                is_past_saving = read_only and known == "folder_damaged"
                raise ServerRefused("folder_unreadable" if is_past_saving else known, path=path) from None
            cause = getattr(error, "strerror", None) or error
            raise ServerRefused("folder_unusable", path=path, cause=cause) from None

    def _open_to_write(self) -> Database:
        self.path.mkdir(parents=True, exist_ok=True)
        # The system drops this lock with the process, however that ends.
        lock = self._connect(self.path / LOCK, "mode=rwc", timeout=1)
        lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        if not self._file.exists():
            self._create()
        writer = self._connect(self._file, "mode=rw")
        found = self._format(writer)
        # An erased match leaves no trace in free pages, and a Mac really writes when it is told to.
        writer.executescript("PRAGMA journal_mode = WAL; PRAGMA secure_delete = ON; PRAGMA fullfsync = ON")
        if found < schema.FORMAT:
            schema.migrate(writer)
        reader = self._connect(self._file, "mode=ro")
        self._format(reader)
        database = Database(reader, writer)
        self._held.callback(database.close)
        self._held.callback(database.checkpoint)
        return database

    def _open_to_read(self) -> Database:
        """Open the database without writing into the folder, whose disk may be full or read-only."""
        if not self._file.is_file():
            raise ServerRefused("folder_empty", path=self.path)
        # With no log beside it, nobody has the file open. The lock keeps it so.
        is_closed = not self._log.exists()
        if is_closed and (self.path / LOCK).exists():
            self._connect(self.path / LOCK, "mode=ro").executescript("BEGIN; SELECT * FROM sqlite_master")
        reader = self._connect(self._file, "immutable=1" if is_closed else "mode=ro")
        database = Database(reader, reader)
        if _is_corrupt(reader, "PRAGMA user_version"):
            # Only so does SQLite read a file that is shorter than its header says.
            reader.execute("PRAGMA writable_schema = ON")
            database.is_cut_short = True
        if self._format(reader) < schema.FORMAT:
            schema.read_as_migrated(reader)
        elif _is_corrupt(reader, "SELECT count(*) FROM records INDEXED BY sqlite_autoindex_records_1"):
            schema.read_without_index(reader)
        return database

    def _create(self) -> None:
        """Create the database, readable only by its owner.

        It appears whole, so an empty file means damage.
        """
        if (self.path / LOG).exists() or self._log.exists():
            raise ServerRefused("folder_emptied", path=self.path)
        draft = self._file.with_suffix(".new")
        draft.unlink(missing_ok=True)
        draft.touch(_PRIVATE)
        with closing(sqlite3.connect(draft, isolation_level=None)) as connection:
            schema.create(connection)
        draft.replace(self._file)

    def _format(self, connection: sqlite3.Connection) -> int:
        found: int = connection.execute("PRAGMA user_version").fetchone()[0]
        if found > schema.FORMAT:
            raise ServerRefused("folder_newer", path=self.path, found=found, known=schema.FORMAT)
        mark = "SELECT 1 FROM settings WHERE name = 'made'"
        if not found or (found == schema.FORMAT and not connection.execute(mark).fetchall()):
            raise ServerRefused("folder_emptied", path=self.path)
        return found

    def _connect(self, file: Path, access: str, timeout: float = 10) -> sqlite3.Connection:
        address = f"{file.absolute().as_uri()}?{access}"
        connection = sqlite3.connect(
            address, timeout, isolation_level=None, check_same_thread=False, uri=True
        )
        return self._held.enter_context(closing(connection))

    def keep_file_whole(self, stopped: Event) -> None:
        """Empty the write-ahead log into the database at each lull, so that a copy of that one file is whole.

        That also takes an erased match out of the log. A server with no lull does it now and then anyway.
        """
        seen, busy_looks = None, 0
        while not stopped.wait(LULL_SECONDS):
            with suppress(OSError):
                log = self._log.stat()
                before, seen = seen, (log.st_size, log.st_mtime_ns)
                busy_looks = busy_looks + 1 if log.st_size else 0
                if log.st_size and (seen == before or busy_looks >= MOST_BUSY_LOOKS):
                    self.database.checkpoint()
                    busy_looks = 0

    def last_backup(self) -> float | None:
        """When the latest good backup of this folder was made. None if none is known of."""
        try:
            return float((self.path / LAST_BACKUP).read_text())
        except (OSError, ValueError):
            return None

    def note_backup(self, made: float) -> None:
        """Note when a good backup was made. A full or read-only disk keeps the earlier note."""
        draft = self.path / f"{LAST_BACKUP}.new"
        with suppress(OSError):
            draft.write_text(f"{made:.0f}\n")
            draft.replace(self.path / LAST_BACKUP)

    def settings(self, prefix: str) -> dict[str, str]:
        """The settings whose names start with `prefix`, by the rest of their names."""
        rows = self.database.read("SELECT name, value FROM settings WHERE name GLOB ?", f"{prefix}*")
        return {name.removeprefix(prefix): value for name, value in rows}

    def keep(self, name: str, value: str | None) -> None:
        """Store a setting, or with None remove it."""
        if self.settings(name).get("") != value:
            with self.database.writing() as connection:
                if value is None:
                    connection.execute("DELETE FROM settings WHERE name = ?", (name,))
                else:
                    connection.execute("REPLACE INTO settings VALUES (?, ?)", (name, value))

    def operator_token(self) -> tuple[str, bool]:
        """The operator's token, and whether it was just made. Deleting its file replaces it."""
        file = self.path / TOKEN
        try:
            file.touch(_PRIVATE)
            if kept := file.read_text(encoding="utf-8-sig").strip():
                return kept, False
            file.write_text(f"{(token := secrets.token_urlsafe(24))}\n", encoding="utf-8")
        except (OSError, ValueError) as error:
            raise ServerRefused("folder_unusable", path=file, cause=error) from None
        return token, True

    def close(self) -> None:
        self._held.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
