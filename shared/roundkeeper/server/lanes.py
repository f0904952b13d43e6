"""Requests wait in separate lanes, so that nothing that others send stands in front of a player's post."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock

from roundkeeper.refusal import Refused
from roundkeeper.web import routing
from roundkeeper.web.lanes import Lane

SHARE = 0.15
"""Of one core, for each lane that is open to strangers."""
BURST_SECONDS = 3.0
"""Of processor time, which such a lane may save up."""
THREADS = {
    Lane.POSTS: 4,
    Lane.RULINGS: 4,
    Lane.FETCHES: 8,
    Lane.PRIVATE_PAGES: 1,
    Lane.PUBLIC_PAGES: 2,
    Lane.FILES: 1,
    Lane.PRACTICE: 1,
    Lane.SIGN_UP: 1,
}
"""Python runs one thread at a time, so each further thread that draws pages only slows the posts down."""
AWAITED = (Lane.POSTS, Lane.RULINGS)
"""The referee waits for these requests, and pages stand still for them."""
OPEN_TO_STRANGERS = (Lane.PUBLIC_PAGES, Lane.PRACTICE, Lane.SIGN_UP)


def lane_of(method: str, path: str, *, has_bearer: bool) -> tuple[Lane, str]:
    """A request's lane, and the id of the match that it names, if any."""
    try:
        route, parts = routing.find(method, path)
    except Refused:
        return Lane.PUBLIC_PAGES if method in ("GET", "HEAD") else Lane.RULINGS, ""
    return route.lane_for(has_bearer=has_bearer), parts.get("match", "").lower()


class Allowance:
    """The processor time that a lane may still take."""

    def __init__(self) -> None:
        self._left, self._at, self._lock = BURST_SECONDS, time.monotonic(), Lock()

    @contextmanager
    def spent(self) -> Iterator[None]:
        """Charge the processor time of the work within to the allowance. Refuses if nothing is left."""
        with self._lock:
            before, self._at = self._at, time.monotonic()
            self._left = min(BURST_SECONDS, self._left + (self._at - before) * SHARE)
            if self._left <= 0:
                raise Refused("busy", "server")
        began = time.thread_time()
        try:
            yield
        finally:
            with self._lock:
                self._left -= time.thread_time() - began
