"""The layout of a data folder's database, and the way to it from a released one."""

import base64
import json
from collections.abc import Callable
from sqlite3 import Connection
from typing import Any

from roundkeeper.server.site import write_page
from roundkeeper.server.table import as_row, write_record
from roundkeeper.store.ports import Item, Page

FORMAT = 2
_TABLES = (
    "CREATE TABLE records (pk TEXT, sk TEXT, due REAL, body BLOB, attributes TEXT, PRIMARY KEY (pk, sk))",
    "CREATE INDEX records_due ON records (due, pk, sk) WHERE due IS NOT NULL",
    "CREATE TABLE pages (match TEXT, name TEXT, version INTEGER, address TEXT, etag TEXT, gzipped BLOB, "
    "PRIMARY KEY (match, name))",
    "CREATE TABLE IF NOT EXISTS settings (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
    # A database that lacks this row has been emptied.
    "INSERT INTO settings VALUES ('made', 'roundkeeper')",
    f"PRAGMA user_version = {FORMAT}",
)
_DYNAMODB_TYPES: dict[str, Callable[[Any], Any]] = {"S": str, "N": json.loads, "B": base64.b64decode}


def create(connection: Connection) -> None:
    for statement in _TABLES:
        connection.execute(statement)


def migrate(connection: Connection) -> None:
    """Migrate a database from format 1, in one transaction: a failure leaves it as the release wrote it."""
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        create(connection)
        for pk, sk, text in connection.execute("SELECT pk, sk, CAST(item AS BLOB) FROM items"):
            write_record(connection, _record(pk, sk, text))
        kept = connection.execute("SELECT value FROM settings WHERE name = 'site_url'").fetchone()
        for key, headers, body in connection.execute("SELECT key, headers, body FROM objects"):
            _, match, name = key.split("/", 2)
            write_page(connection, match, _version(headers), kept[0] if kept else "", Page(name, body))
        connection.execute("DROP TABLE items")
        connection.execute("DROP TABLE objects")


def read_as_migrated(connection: Connection) -> None:
    """Lets the records of format 1 be read as those of today, with nothing written to any disk."""
    connection.create_function("part", 4, lambda pk, sk, item, at: as_row(_record(pk, sk, item))[at])
    due, body, attributes = (f"part(pk, sk, CAST(item AS BLOB), {at})" for at in (2, 3, 4))
    connection.executescript(
        "PRAGMA temp_store = MEMORY; CREATE TEMP VIEW records (pk, sk, due, body, attributes) AS "
        f"SELECT pk, sk, {due}, {body}, {attributes} FROM items"
    )


def read_without_index(connection: Connection) -> None:
    """Lets the records be read although their index is damaged, from a copy in a temporary file."""
    connection.execute(_TABLES[0].replace("TABLE", "TEMP TABLE"))
    # With no WHERE, SQLite would copy the index too.
    connection.execute("INSERT INTO temp.records SELECT * FROM main.records NOT INDEXED WHERE pk NOT NULL")


def _record(pk: str, sk: str, text: bytes) -> Item:
    """A record from a row of format 1, which is DynamoDB's JSON.

    An unreadable row becomes a damaged record.
    """
    try:
        typed = json.loads(text).items()
        values = {name: _DYNAMODB_TYPES[kind](value) for name, one in typed for kind, value in one.items()}
        return values | {"pk": pk, "sk": sk}
    except (AttributeError, KeyError, TypeError, ValueError):
        return {"pk": pk, "sk": sk, "body": text}


def _version(headers: str) -> int:
    try:
        return int(json.loads(headers)["x-amz-meta-version"])
    except (KeyError, TypeError, ValueError):
        return 0
