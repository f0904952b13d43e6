"""A series of bot matches, shared among processes."""

import multiprocessing
import os
import signal
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from roundkeeper.balance.bot_match import BotMatch, Trial, play_bot_match

BATCH = 10
WORTH_A_PROCESS = 25
"""Fewer matches than this take less time than starting a process for them."""


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def play_series(trial: Trial, matches: int, jobs: int) -> Iterator[BotMatch]:
    """Play the matches, and give them in the order of their numbers, however many processes there are."""
    play, workers = partial(play_bot_match, trial), min(jobs, matches // WORTH_A_PROCESS)
    if workers < 2:
        yield from map(play, range(matches))
        return
    # Forking is unsafe beside the progress bar's thread. Ctrl+C is left to the parent.
    pool = ProcessPoolExecutor(
        workers, multiprocessing.get_context("spawn"), signal.signal, (signal.SIGINT, signal.SIG_IGN)
    )
    try:
        yield from pool.map(play, range(matches), chunksize=BATCH)
    finally:
        pool.shutdown(cancel_futures=True)
