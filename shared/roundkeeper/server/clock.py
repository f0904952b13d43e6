"""The server's clocks: the real one, and that of `serve --clock` and of the tests."""

from threading import Lock

from roundkeeper.clock import Clock


class ServerClock(Clock):
    """The real clock with no wait after a deadline, since one server knows which posts are in flight."""

    grace = 0


class ManualClock(ServerClock):
    """A clock that stands still until it is moved, and looks for no work ahead."""

    look_ahead = 0
    stands = True

    def __init__(self, now: float) -> None:
        self._now = now
        self._lock = Lock()

    def now(self) -> float:
        return self._now

    def arrival(self, stamped: float) -> float:
        return self._now

    def move(self, to: float) -> None:
        """Move the clock, but never backwards: of two overlapping calls, the later time wins."""
        with self._lock:
            self._now = max(self._now, to)
