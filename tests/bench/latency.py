"""From the deadline to the round's page and its webhook, on the real clock."""

import time
from random import Random

from roundkeeper.server.clock import ServerClock
from roundkeeper.times import stamp
from tests.bench.figures import Figure
from tests.bench.setting import GAMES, five_a_side, post_all
from tests.support.matches import ok
from tests.support.receiver import Receiver
from tests.support.stack import served

RUNS = 2


def _delay(stack, game, receiver):
    match = five_a_side(stack, game, webhooks=[{"url": receiver.url}])
    post_all(match, Random(0))
    stack.drain()
    deadline = int(time.time()) + 3
    ok(match.rule("deadline", "PUT", deadline=stamp(deadline)))

    def is_out():
        events = [call.json for call in receiver.calls]
        told = any((one["type"], one["data"].get("round")) == ("round.resolved", 1) for one in events)
        return told and match.published("rounds/1.html")

    while not is_out() and time.time() < deadline + 120:
        time.sleep(0.01)
    return time.time() - deadline


def measure(setting):
    delays = []
    with served(clock=ServerClock(), data=setting.folder / "latency") as stack:
        for game in GAMES * RUNS:
            with Receiver() as receiver:
                delays.append(_delay(stack, game, receiver))
    yield Figure(
        "One server: from the deadline to page and webhook, with no post in flight",
        f"{max(delays):.2f} s at worst",
        "at most 0.5 s",
        max(delays) <= 0.5,
    )
