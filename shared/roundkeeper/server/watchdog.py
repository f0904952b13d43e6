"""Stops work that hangs. It never goes by the clock alone, so a slow machine stops nothing healthy."""

import ctypes
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from threading import Event, get_ident

from roundkeeper.services import Hung

TICK_SECONDS = 1.0
PROCESSOR_SECONDS = 30.0
"""Work that has computed for so long is hung."""
STILL_TICKS = 55
"""So is work that has been found at one and the same instruction so many times in a row."""


@dataclass
class _Watched:
    on_hang: Callable[[], None]
    spent: float = 0
    place: object = None
    still: int = 0


class Watchdog:
    def __init__(self) -> None:
        self._watched: dict[int, _Watched] = {}

    @contextmanager
    def watch(self, on_hang: Callable[[], None] = lambda: None) -> Iterator[None]:
        """Watch the work within. If it hangs, `Hung` is raised in its thread at the next instruction."""
        self._watched[get_ident()] = _Watched(on_hang)
        try:
            yield
        finally:
            self._watched.pop(get_ident(), None)

    def run(self, stopped: Event) -> None:
        spent = time.process_time()
        while not stopped.wait(TICK_SECONDS):
            before, spent = spent, time.process_time()
            if watched := dict(self._watched):
                # Python's threads take equal turns, and not every system tells a thread's own time.
                self._look(watched, share=(spent - before) / len(watched))

    def _look(self, watched: dict[int, _Watched], share: float) -> None:
        places = {thread: (id(frame), frame.f_lasti) for thread, frame in sys._current_frames().items()}
        for thread, work in watched.items():
            work.still = work.still + 1 if places.get(thread) == work.place else 0
            work.place, work.spent = places.get(thread), work.spent + share
            is_hung = work.spent > PROCESSOR_SECONDS or work.still >= STILL_TICKS
            if is_hung and self._watched.get(thread) is work:
                # What the thread does next gets a new allowance, and hears of no second hang.
                self._watched[thread] = _Watched(lambda: None)
                ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), ctypes.py_object(Hung))
                work.on_hang()
