"""A season of 16 teams on a site with many finished matches, against the same with ten."""

import time
from contextlib import ExitStack
from statistics import median

from tests.bench.figures import Figure
from tests.bench.growth import FEW, FINISHED, finished_matches
from tests.support.matches import ok
from tests.support.seasons import Run
from tests.support.stack import manual_stack

TEAMS, RESULTS, PAGES = 16, 16, 50


def _timed(work):
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def _after_match(league, number):
    """From a match's last ruling until its result is in the table and all pages are out."""
    match = league.begin(number)
    return _timed(lambda: (ok(match.rule("forfeit", team="b")), league.stack.drain()))


def measure(setting):
    with ExitStack() as held:
        folders = [finished_matches(setting.folder / f"season-{count}", count) for count in (FEW, FINISHED)]
        stacks = [held.enter_context(manual_stack(data=data)) for data in folders]
        leagues = [Run(stack, TEAMS, size=5, format="league") for stack in stacks]
        work = [[_after_match(league, number) for league in leagues] for number in range(1, RESULTS + 1)]
        # The page in the other language is made on request, so this is the cost of making it.
        pages = [
            [
                _timed(lambda one=one: one.stack.request("GET", f"/m/season-{one.id}/en/index.html"))
                for one in leagues
            ]
            for _ in range(PAGES)
        ]
    for what, times in (("its work after a match", work), ("making its page", pages)):
        few, many = map(median, zip(*times, strict=True))
        yield Figure(
            f"A season of {TEAMS} teams: {what} with {FINISHED:,} finished matches, against {FEW}",
            f"{many / few:.2f}× ({many * 1000:.0f} ms)",
            "at most 1.2×",
            many / few <= 1.2,
        )
