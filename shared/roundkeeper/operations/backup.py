"""A backup's file, written and read record by record. docs/storage.md describes the format."""

import base64
import codecs
import hashlib
import json
import os
import sqlite3
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from io import BufferedReader
from pathlib import Path
from typing import Any

import ijson
from pydantic import ConfigDict

from roundkeeper import limits
from roundkeeper.documents import Unusable, heading, opened
from roundkeeper.models import Input, Json, parse
from roundkeeper.operations.target import Halt
from roundkeeper.server import schema
from roundkeeper.server.database import Database, own_errors
from roundkeeper.server.table import SqliteTable, write_record
from roundkeeper.store.packing import FORMAT as RECORD_FORMAT
from roundkeeper.store.ports import MATCH, Item, Table
from roundkeeper.strict_json import whole_if_possible

KIND = "backup"
FORMAT = 1
DRAFTS = ".backup-"
HEAD_BYTES = 8192
_SCALARS = ("string", "number", "boolean", "null")


class Head(Input):
    model_config = ConfigDict(extra="ignore")
    made: str
    site_url: str
    """Of the host that it came from; empty if that is not known."""
    sha256: str


@dataclass(frozen=True)
class Backup:
    site_url: str
    table: Table


def _checksum_part(record: Json) -> bytes:
    """What a record adds to the checksum: its values, so that reformatting the file changes nothing."""
    values = {name: one if isinstance(one, str) else float(one) for name, one in record.items()}
    return json.dumps(values, sort_keys=True).encode()


def write(path: Path, records: Iterable[Item], made: str, site_url: str, **more: object) -> None:
    """Write a backup file: whole or not at all, and readable only by its owner. `more` goes into its head."""
    digest = hashlib.sha256()

    def opening() -> str:
        head = heading(KIND, FORMAT) | {"made": made, "site_url": site_url, **more}
        return json.dumps(head | {"sha256": digest.hexdigest()}).removesuffix("}") + ', "records": ['

    try:
        _remove_abandoned_drafts(path.parent)
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=DRAFTS) as scratch, _locked(Path(scratch)):
            draft = Path(scratch) / "draft"
            draft.touch(mode=0o600)
            with draft.open("w", encoding="utf-8", newline="\n") as file:
                file.write(opening())
                for number, record in enumerate(map(_as_text, records)):
                    digest.update(_checksum_part(record))
                    file.write((",\n" if number else "\n") + json.dumps(record))
                file.write("\n]}\n")
                file.seek(0)
                file.write(opening())  # Again, now that the checksum is known.
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
    except (OSError, sqlite3.Error) as error:
        raise Halt("unwritable", path=path, cause=getattr(error, "strerror", error)) from None


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """Hold a lock on a folder. It is SQLite's, which works on every system and ends with the process."""
    with closing(sqlite3.connect(folder / "lock", timeout=0, isolation_level=None)) as lock:
        lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        yield


def _remove_abandoned_drafts(parent: Path) -> None:
    """Delete the draft folders that killed backups have left behind."""
    for folder in parent.glob(DRAFTS + "?" * 8):
        with suppress(OSError, sqlite3.Error):
            with _locked(folder):
                (folder / "draft").unlink(missing_ok=True)
            (folder / "lock").unlink()
            folder.rmdir()


def head_of(path: Path) -> Json | None:
    """The fields on a backup's first line. None for any other file, and for a backup that was reformatted."""
    with suppress(OSError, ValueError, RecursionError), path.open("rb") as file:
        head = json.loads(file.readline(HEAD_BYTES) + b"]}")
        if isinstance(head, dict) and head.get("kind") == heading(KIND, FORMAT)["kind"]:
            return head
    return None


def match_versions(path: Path) -> dict[str, int]:
    """The version of each match in a backup that is not erased, as far as the file can be read."""
    versions = {}
    with suppress(OSError, ijson.JSONError, TypeError, ValueError), path.open("rb") as file:
        for record in _records(_Source(file), {}):
            if record["sk"] == MATCH and "erased" not in record:
                versions[record["pk"]] = int(record.get("version", 0))
    return versions


def _as_text(record: Item) -> Json:
    """A record as JSON, with its body in base64. A value of a type that no record can have is left out."""
    kept = {name: one for name, one in record.items() if name != "body" and type(one) in (str, int, float)}
    body = record.get("body")
    return kept | {"body": base64.b64encode(body).decode()} if isinstance(body, bytes) else kept


@contextmanager
def read(file: BufferedReader) -> Iterator[Backup]:
    """Read a backup into a temporary table. One that is cut short or edited is refused as a whole."""
    with closing(sqlite3.connect("", isolation_level=None)) as connection:
        fields: Json = {}
        digest, latest_format = hashlib.sha256(), 0
        with own_errors():
            schema.create(connection)
            try:
                for record in _records(_Source(file), fields):
                    digest.update(_checksum_part(record))
                    latest_format = max(latest_format, record.get("format", 0))
                    body = {"body": base64.b64decode(record["body"])} if "body" in record else {}
                    write_record(connection, record | body)
            except (ijson.JSONError, TypeError, ValueError, OverflowError):
                opened(fields, KIND, FORMAT)
                raise Unusable("damaged") from None
        head = parse(Head, opened(fields, KIND, FORMAT))
        if head.sha256 != digest.hexdigest():
            raise Unusable("damaged")
        if latest_format > RECORD_FORMAT:
            raise Halt("newer_record")
        yield Backup(head.site_url, SqliteTable(Database(connection, connection)))


class _Source:
    """The file as UTF-8, of which no more than a record's worth is read before a record is found."""

    def __init__(self, file: BufferedReader) -> None:
        self._file = codecs.EncodedFile(file, "utf-8", json.detect_encoding(file.peek(4)))
        self.unused = 0

    def read(self, size: int) -> bytes:
        if self.unused > limits.BACKUP_RECORD_BYTES:
            raise ValueError("no record in so much text")
        self.unused += size
        return self._file.read(size)


def _records(source: _Source, fields: Json) -> Iterator[Json]:
    """The file's records, one by one. Its other fields are put into `fields`."""
    record: Json = {}
    for path, event, found in ijson.parse(source, use_float=True):
        value: Any = whole_if_possible(found) if isinstance(found, float) else found
        if path == "records.item" and event == "end_map":
            if not {"pk", "sk"} <= record.keys():
                raise ValueError("a record has no key")
            yield record
            record, source.unused = {}, 0
        elif event in _SCALARS and path.startswith("records.item."):
            record[path.removeprefix("records.item.")] = value
        elif event in _SCALARS and "." not in path:
            fields[path] = value
