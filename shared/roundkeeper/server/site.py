"""The site on SQLite. A page is kept gzipped, and its column `address` has the `Settings.imprint`.

The time at which it was written is the one in its gzip header.
"""

import gzip
import hashlib
from sqlite3 import Connection
from typing import NamedTuple

from roundkeeper.server.database import Database
from roundkeeper.store.ports import Page, Site


class Published(NamedTuple):
    address: str
    etag: str
    gzipped: bytes


def write_page(connection: Connection, match: str, version: int, address: str, page: Page) -> None:
    content = page.content
    etag = hashlib.sha256(content).hexdigest()[:32]
    connection.execute(
        "INSERT INTO pages VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (match, name) DO UPDATE "
        "SET version = excluded.version, address = excluded.address, etag = excluded.etag, "
        "gzipped = excluded.gzipped WHERE version <= excluded.version",
        (match, page.name, version, address, etag, gzip.compress(content, compresslevel=6)),
    )


class SqliteSite(Site):
    def __init__(self, database: Database, address: str) -> None:
        self._database = database
        self._address = address

    def publish(self, match: str, version: int, page: Page) -> None:
        # A page that a power cut takes is written again, since the record that it is out comes after it.
        with self._database.writing(durable=False) as connection:
            write_page(connection, match, version, self._address, page)

    def remove(self, match: str, name: str) -> None:
        with self._database.writing() as connection:
            connection.execute("DELETE FROM pages WHERE match = ? AND name = ?", (match, name))

    def erase(self, match: str) -> None:
        with self._database.writing() as connection:
            connection.execute("DELETE FROM pages WHERE match = ?", (match,))

    def read(self, match: str, name: str) -> Published | None:
        query = "SELECT address, etag, gzipped FROM pages WHERE match = ? AND name = ?"
        return next(map(Published._make, self._database.read(query, match, name)), None)
