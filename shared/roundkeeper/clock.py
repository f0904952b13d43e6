"""Time, as the handlers see it. `serve --clock` and the tests bring their own."""

import time


class Clock:
    """The real clock. Times are seconds since the epoch."""

    grace: float = 3
    """How long the referee waits after a deadline for posts that arrived in time and are still in flight."""
    look_ahead: float = 120
    """How far ahead the sweep looks: its own minute, and the next run may be 59 s late."""
    stands: bool = False
    """Whether it moves only when told to. Pauses that heed a rate limit are then left out."""

    def now(self) -> float:
        """The time of the game: deadlines, retries and all that is due."""
        return time.time()

    def wall(self) -> float:
        """The time that passes even while the game's clock stands: leases, signatures and time limits."""
        return time.time()

    def arrival(self, stamped: float) -> float:
        """When a request arrived, given the gateway's stamp on it."""
        return stamped

    def sleep(self, seconds: float) -> None:
        time.sleep(seconds)
