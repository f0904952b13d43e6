"""The clock of `serve --clock` and of the tests."""

from threading import Lock

from roundkeeper.clock import Clock


class ManualClock(Clock):
    """Stands until it is moved. It waits for no post in flight, and looks for no work ahead."""

    grace = 0
    look_ahead = 0

    def __init__(self, now: float) -> None:
        self._now = now
        self._lock = Lock()

    def now(self) -> float:
        return self._now

    def arrival(self, stamped: float) -> float:
        return self._now

    def move(self, to: float) -> None:
        """Never backwards: of two overlapping calls, the later time wins."""
        with self._lock:
            self._now = max(self._now, to)
