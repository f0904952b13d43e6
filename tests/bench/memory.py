"""The peak memory of the built functions, while they play both games with long posts."""

from random import Random

from roundkeeper.clock import Clock
from tests.bench.figures import Figure
from tests.bench.setting import GAMES, LONG, five_a_side, post_all
from tests.infra.runtime import built_functions
from tests.support.matches import ok
from tests.support.receiver import Receiver
from tests.support.stack import manual_stack

ROUNDS = 10


def measure(setting):
    random = Random(0)
    with manual_stack(host="aws", clock=Clock()) as stack, Receiver() as receiver:
        hooks = [{"url": f"{receiver.url}/{number}"} for number in range(10)]
        matches = [five_a_side(stack, game, webhooks=hooks) for game in GAMES]
        with built_functions(stack, setting.bundle) as runtimes:
            for match in matches:
                for _ in range(ROUNDS):
                    post_all(match, random, LONG)
                    assert stack.request("GET", match.links["Аня"]).status == 200
                    ok(match.rule("end-round"))
                    stack.run_schedules()
                    stack.drain()
                ok(match.rule("forfeit", team="a"))
                stack.drain()
                for link in (match.console, f"{match.api}/export", "/api/openapi.json"):
                    assert stack.request("GET", link).status == 200
            peaks = {name: runtime.peak_memory() for name, runtime in runtimes.items()}
    measured = ", ".join(f"{name} {peak:.0f} MB" for name, peak in peaks.items())
    yield Figure("Peak memory", measured, "under 150 MB", max(peaks.values()) < 150)
