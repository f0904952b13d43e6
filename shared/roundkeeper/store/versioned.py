"""Versioned records other than a match. `changes.change_record` is the way to change one."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Generic, TypeVar

from roundkeeper.models import Model
from roundkeeper.store.conditions import Is, Lacks, as_stored
from roundkeeper.store.packing import FORMAT, due_at, pack_model, unpack_model
from roundkeeper.store.ports import Changes, Hint, Table


class Record(Model):
    """The body of a versioned record."""

    def due(self) -> float | None:
        """When its job should next look at it. Every write puts that into the due index."""
        return None


R = TypeVar("R", bound=Record)


@dataclass(frozen=True)
class Loaded(Generic[R]):
    record: R | None = None
    version: int = 0
    due: float | None = None

    @property
    def is_indexed_rightly(self) -> bool:
        due = self.record.due() if self.record else None
        return self.due == (None if due is None else as_stored(due))


@dataclass(frozen=True)
class RecordKey(Generic[R]):
    """Where a versioned record is in the table, and the model of its body."""

    model: type[R]
    pk: str
    sk: str

    @property
    def hint(self) -> Hint:
        return Hint(self.pk, self.sk)

    def read(self, table: Table) -> R | None:
        return self.load(table).record

    def load(self, table: Table) -> Loaded[R]:
        if (item := table.get(self.pk, self.sk)) is None:
            return Loaded()
        return Loaded(unpack_model(self.model, item), item.get("version", 0), item.get("due"))

    def save(self, table: Table, record: R, follows: int) -> bool:
        """Write the version after `follows`. False if another writer was first. A lease is left as it is."""
        changes: Changes = {"format": FORMAT, "body": pack_model(record), "version": follows + 1}
        unchanged = Is("version", "=", follows) if follows else Lacks("version")
        return table.update(self.pk, self.sk, {**changes, **due_at(self.pk, record.due())}, unchanged)


def read_all(table: Table, model: type[R], pk: str, prefix: str = "") -> Iterator[R]:
    """The records whose sort key has the prefix, in the order of their keys."""
    return (unpack_model(model, item) for item in table.query(pk, prefix))
