"""Points at which long work, such as drawing a page, stands still so that a post can pass.

Python's threads take equal turns, so on one server a post would otherwise share the processor with that work.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")
_pause: ContextVar[Callable[[], None] | None] = ContextVar("pause", default=None)


@contextmanager
def pausing(pause: Callable[[], None] | None) -> Iterator[None]:
    """Within this, the thread calls `pause` before each item of whatever is `paced`."""
    before = _pause.set(pause)
    try:
        yield
    finally:
        _pause.reset(before)


def paced(items: Iterable[T]) -> Iterator[T]:
    pause = _pause.get()
    for item in items:
        if pause:
            pause()
        yield item
