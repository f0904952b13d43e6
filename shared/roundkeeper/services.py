"""All that a use case needs from outside. Each host puts its own together."""

from collections.abc import Callable, Collection, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from threading import Timer
from typing import TYPE_CHECKING

from roundkeeper.clock import Clock
from roundkeeper.settings import Settings
from roundkeeper.store.matches import Matches
from roundkeeper.store.ports import Hints, Site, Table
from roundkeeper.store.records import Records

if TYPE_CHECKING:
    from roundkeeper.store.deliveries import Deliveries
    from roundkeeper.store.overview import Overview

HUNG_AFTER_SECONDS = 55
"""Just short of the referee function's timeout, after which nothing could be recorded."""
Watch = Callable[[Callable[[], None]], AbstractContextManager[None]]
"""Watches the work within a `with`, and if that hangs, calls the function from another thread."""


class Hung(BaseException):
    """Raised within watched work that hangs. Only an `except` that names it catches it."""


@contextmanager
def by_the_clock(on_hang: Callable[[], None]) -> Iterator[None]:
    """Call `on_hang` if the work within takes too long. It stops nothing: the host has its own time limit."""
    timer = Timer(HUNG_AFTER_SECONDS, on_hang)
    timer.daemon = True
    timer.start()
    try:
        yield
    finally:
        timer.cancel()


@dataclass(frozen=True)
class Machine:
    """What the operator of one server has to keep an eye on."""

    free_bytes: int
    last_backup: float | None
    """When the last good one was made."""


@dataclass
class Services:
    """The settings, clock and ports that a use case works with. Safe to share between threads."""

    settings: Settings
    table: Table
    site: Site
    hints: Hints
    clock: Clock = field(default_factory=Clock)
    watch: Watch = by_the_clock
    await_posts: Callable[[str], None] = lambda _: None
    """Returns when the posts that have arrived for a match are answered. AWS cannot tell, and has `grace`."""
    held: Collection[str] = ()
    """Restored matches that leave their chats and forums alone: this may be only a copy of their site."""
    machine: Callable[[], Machine] | None = None
    """Only one server has it."""

    def __post_init__(self) -> None:
        self.matches = Matches(self.table)
        self.records = Records(self.table)

    @cached_property
    def deliveries(self) -> "Deliveries":
        """The channels' delivery records. Imported late, since a post does not need them."""
        from roundkeeper.store.deliveries import Deliveries

        return Deliveries(self.table)

    @cached_property
    def overview(self) -> "Overview":
        """The index of seasons and matches. Imported late, since a post does not need it."""
        from roundkeeper.store.overview import Overview

        return Overview(self.table)
