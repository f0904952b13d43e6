"""A lease on a due record, which lets one worker at a time do what cannot be done twice, such as sending."""

import secrets
from contextlib import suppress
from typing import Self

from roundkeeper.clock import Clock
from roundkeeper.store.conditions import Condition, Is, Lacks
from roundkeeper.store.ports import Changes, Hint, StoreError, Table

LEASE_SECONDS = 45
"""Longer than the courier function's timeout: a lease runs out only when its holder is dead."""


class Lease:
    """One worker's hold on a record: `with Lease(...) as lease: if lease.take(): ...`.

    An error within gives the lease back.
    """

    def __init__(self, table: Table, clock: Clock, record: Hint) -> None:
        self._table, self._clock, self.record = table, clock, record
        self._holder = secrets.token_hex(8)
        """Lets a write whose answer was lost pass when it is repeated."""

    def take(self) -> bool:
        """Take the lease. False if the record is not due, or another worker has it."""
        wall = self._clock.wall()
        free = Lacks("lease") | Is("lease", "<=", wall) | Is("holder", "=", self._holder)
        changes: Changes = {"lease": wall + LEASE_SECONDS, "holder": self._holder}
        is_due = Is("due", "<=", self._clock.now())
        return self._table.update(self.record.pk, self.record.sk, changes, is_due & free)

    def renew(self, changes: Changes | None = None) -> bool:
        """Keep the lease, and write any changes with it. False if the lease, or the record, is gone."""
        return self._write({**(changes or {}), "lease": self._clock.wall() + LEASE_SECONDS})

    def release(self, changes: Changes | None = None, when: Condition | None = None) -> bool:
        """Give the lease back, and write any changes with it. False if it is gone, or `when` fails."""
        return self._write({**(changes or {}), "lease": None}, when)

    def _write(self, changes: Changes, when: Condition | None = None) -> bool:
        held = Is("holder", "=", self._holder)
        return self._table.update(self.record.pk, self.record.sk, changes, held & when if when else held)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _: object, error: BaseException | None, *__: object) -> None:
        if isinstance(error, Exception):
            with suppress(StoreError):
                self.release()
