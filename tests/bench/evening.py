"""Many matches due at once, on the built clock and referee: their processes hold none of moto."""

import time
from random import Random
from typing import NamedTuple

from roundkeeper.server.clock import ManualClock
from roundkeeper.store.packing import due_at, pack, unpack
from roundkeeper.times import stamp
from tests.bench.figures import Figure
from tests.bench.setting import five_a_side, moves
from tests.infra.runtime import built_functions
from tests.support.matches import ok
from tests.support.stack import manual_stack

FLAT = 1.1


class Evening(NamedTuple):
    calls: int
    seconds: float
    megabytes: float
    idle_calls: int


def _just_due(stack):
    """A match with one post, whose deadline passed a moment ago by the real clock."""
    match = five_a_side(stack, "snowball")
    nick, move = next(moves(match, Random(0)))
    ok(match.post(nick, **move))
    ok(match.rule("deadline", "PUT", deadline=stamp(time.time() - 10)))
    stack.drain()
    return match.id, list(stack.operator.table.query(match.id))


def _copy(stack, items, name):
    for item in items:
        own = (
            {"body": pack(unpack(item) | {"id": name}), **due_at(name, item["due"])} if "due" in item else {}
        )
        stack.operator.table.put(item | own | {"pk": name})


def _sweep(stack, runtimes):
    """The calls and the processor time of one firing of the schedule, and of all that follows from it."""

    def spent():
        return sum(one.calls for one in runtimes), sum(one.processor_time() for one in runtimes)

    before = spent()
    stack.schedules[0].fire()
    stack.drain()
    return [after - earlier for earlier, after in zip(before, spent(), strict=True)]


def evening(bundle, count):
    with manual_stack(host="aws", clock=ManualClock(time.time() - 60)) as stack:
        first, items = _just_due(stack)
        with built_functions(stack, bundle) as built:
            runtimes = [built["clock"], built["referee"]]
            stack.schedules[0].fire()
            stack.drain()
            # The first match has warmed both functions up, and now makes way.
            stack.operator.table.delete(first, "match")
            names = [f"match{number}" for number in range(count)]
            for name in names:
                _copy(stack, items, name)
            calls, seconds = _sweep(stack, runtimes)
            idle_calls, _ = _sweep(stack, runtimes)
            megabytes = max(one.peak_memory() for one in runtimes)
        for stored in map(stack.operator.matches.load, names):
            assert stored.match.resolved == ["1"] and stored.published == stored.version
    return Evening(calls, seconds, megabytes, idle_calls)


def measure(setting):
    few, some, many = (evening(setting.bundle, count) for count in (10, 100, 1000))
    calls, seconds, megabytes = (many[index] / some[index] for index in range(3))
    yield Figure(
        "1,000 matches due at once, against 100",
        f"{calls:.1f}× the calls, {seconds:.1f}× the handler time, {megabytes:.2f}× the memory",
        f"at most 11×; memory flat ({FLAT}×)",
        max(calls, seconds) <= 11 and megabytes <= FLAT,
    )
    yield Figure(
        "Each of those 1,000 matches",
        f"{many.calls / 1000:.1f} calls, {many.seconds:.0f} ms of processor time",
    )
    yield Figure(
        "A sweep with nothing due",
        f"{few.idle_calls} calls for 10 matches, {many.idle_calls} for 1,000",
        "the same",
        few.idle_calls == many.idle_calls,
    )
