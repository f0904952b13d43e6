"""All that a host provides: a table, a site and hints. tests/store/ holds both hosts to one contract."""

import json
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Any, Self

from roundkeeper.store.conditions import Condition, Value

MATCH = "match"
"""The sort key of a match's own item."""
Item = dict[str, Any]
Changes = Mapping[str, Value | None]
CONTENT_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".json": "application/json; charset=utf-8",
    ".txt": "text/plain; charset=utf-8",
    ".xml": "application/atom+xml; charset=utf-8",
    ".ics": "text/calendar; charset=utf-8",
    ".png": "image/png",
}
# Short, because invalidating CloudFront at every change would cost more than all the rest.
# A browser always asks again, so that going back to a page never shows an older round.
CACHE_CONTROL = "public, max-age=0, s-maxage=5"
EXPORT = "export.json"
"""The one file of the site that the api writes: an export that is too large for its answer."""


class StoreError(Exception):
    """The store did not answer, or refused. A write that raised this may have landed all the same."""

    def __init__(self, cause: str, detail: str = "") -> None:
        super().__init__(detail or cause)
        self.cause = cause
        """A name that is safe to log."""


class Throttled(StoreError):
    """Too many calls at once. It passes in a moment."""


class DiskFull(StoreError):
    """The disk is full, so nothing was written. Reading still works."""


class Damaged(Exception):
    """A record cannot be read. Other records can."""


class Table(ABC):
    """Records of plain values under the keys `pk` and `sk`. Every read sees every write that has returned."""

    @abstractmethod
    def get(self, pk: str, sk: str) -> Item | None: ...

    @abstractmethod
    def put(self, item: Changes, when: Condition | None = None, *, durable: bool = True) -> bool:
        """Write a whole record, with today's `format` unless it names one. False if `when` does not hold.

        A power cut may take a record that is not `durable`, but only together with every later write.
        """

    @abstractmethod
    def update(self, pk: str, sk: str, changes: Changes, when: Condition | None = None) -> bool:
        """Set attributes, and remove those given as None. False if `when` does not hold."""

    @abstractmethod
    def delete(self, pk: str, sk: str) -> None: ...

    @abstractmethod
    def query(
        self,
        pk: str,
        prefix: str = "",
        *,
        start: str = "",
        newest_first: bool = False,
        page: int | None = None,
    ) -> Iterator[Item]:
        """Records whose sort key has the prefix, from `prefix + start` on, read `page` at a time."""

    @abstractmethod
    def due(self, until: float) -> Iterator[Item]:
        """`pk`, `sk` and `due` of all that is due by then. This index alone may lag behind the table."""

    @abstractmethod
    def scan(self) -> Iterator[Item]:
        """Every record. For the operator's commands; no handler may do this."""


@dataclass(frozen=True)
class Page:
    name: str
    """The path under the match's folder, such as `rounds/3.html`."""
    body: str | bytes

    @property
    def content(self) -> bytes:
        return self.body.encode() if isinstance(self.body, str) else self.body

    @property
    def content_type(self) -> str:
        return CONTENT_TYPES[PurePosixPath(self.name).suffix]


class Site(ABC):
    """The public files under /m/."""

    @abstractmethod
    def publish(self, match: str, version: int, page: Page) -> None:
        """Write the page as of a version of the match, unless a later version's page is there."""

    @abstractmethod
    def remove(self, match: str, name: str) -> None: ...

    @abstractmethod
    def erase(self, match: str) -> None:
        """Remove all of a match's pages."""


@dataclass(frozen=True)
class Hint:
    """A message to a worker that names a record which may be due. `jobs.py` says which worker gets it."""

    pk: str
    sk: str = MATCH
    delay: float = 0
    hops: int = 0
    """How many hints in a row a worker has sent itself."""

    @property
    def body(self) -> str:
        return json.dumps({"pk": self.pk, "sk": self.sk, **({"hops": self.hops} if self.hops else {})})

    @classmethod
    def read(cls, body: str) -> Self:
        data = json.loads(body)
        if "match" in data:  # Left in a queue by an earlier release.
            data |= {
                "pk": data["match"],
                "sk": f"channel#{data['channel']}" if data.get("channel") else MATCH,
            }
        return cls(data["pk"], data["sk"], hops=data.get("hops", 0))

    @property
    def log_keys(self) -> dict[str, str]:
        return {"match": self.pk, "record": self.sk}


class Hints(ABC):
    @abstractmethod
    def send(self, *hints: Hint) -> None:
        """Tell the workers of these records. It never fails: a lost hint's work stays in the due index."""
