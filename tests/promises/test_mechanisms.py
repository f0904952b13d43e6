"""The simulation's checks can fail: each promise breaks once its mechanism is taken out.

A scene provokes the one fault that a seeded run would take a while to come upon.
"""

from functools import partial
from types import SimpleNamespace

import pytest

from roundkeeper.aws.site import BucketSite as Site
from roundkeeper.aws.table import DynamoTable as Table
from roundkeeper.games.dice import seeded
from roundkeeper.matches import turn
from roundkeeper.reports import phase_view
from roundkeeper.store import leases
from roundkeeper.workers import referee
from tests.promises.simulation.checks import breaches
from tests.promises.simulation.world import OneByOne, world
from tests.support.matches import ok


def overtake(run, when, first, second, fault="overtaken before"):
    run.wire.overtake = second
    run.wire.at_call(1, fault, counts=when)
    first()
    assert run.wire.calls
    run.wire.calm()


def pass_deadline(run, match):
    run.clock.time = match.stored.deadline + run.clock.grace


def two_posts(run, match):
    overtake(run, lambda call: call.saves_match, *[lambda: run.people.post(match)] * 2)


def a_late_post(run, match):
    pass_deadline(run, match)
    run.people.post(match)


def two_referees(run, match):
    pass_deadline(run, match)
    overtake(run, lambda call: call.saves_match, *[lambda: run.hint("referee", match)] * 2)


def a_slow_publisher(run, match):
    def post_and_publish():
        run.people.post(match)
        run.hint("referee", match)

    overtake(run, lambda call: call.page is not None, post_and_publish, post_and_publish)


def two_couriers(run, match):
    ok(match.rule("end-round"))
    run.hint("referee", match)
    couriers = [lambda: run.hint("courier", match)] * 2
    overtake(run, lambda call: call.lists, *couriers, fault="overtaken after")


def a_round(run, match):
    run.people.post(match)
    run.hint("referee", match)
    pass_deadline(run, match)
    run.lull()


def end_with_every_hint_lost(run, match):
    ok(match.rule("forfeit", team="a"))
    for queue in run.stack.queues.values():
        queue.messages.clear()
    run.recover()


def no_version_check(patch):
    update = Table.update

    def unconditional(self, pk, sk, changes, when=None):
        return update(self, pk, sk, changes, None if "version" in changes else when)

    patch(Table, "update", unconditional)


def no_deadline_check(patch):
    patch(turn.Turn, "before_deadline", turn.Turn.running)


def no_due_index(patch):
    patch(Table, "due", lambda *_: iter(()))


def no_conditional_put(patch):
    patch(Site, "_present", lambda *_: (0, {}))


def no_lease(patch):
    patch(leases, "LEASE_SECONDS", 0)


def no_isolation(patch):
    patch(referee._Visit, "make", referee._Visit._attend)
    patch(OneByOne, "submit", lambda _, work, *given: SimpleNamespace(result=partial(id, work(*given))))


def no_filter(patch):
    patch(phase_view, "visible", lambda match, entries, viewer: entries)


def no_promised_seed(patch):
    patch(turn, "seeded", lambda _, *subject: seeded("00" * 32, *subject))


@pytest.mark.parametrize(
    ("promise", "take_out", "game", "scene", "breach"),
    [
        (1, no_version_check, "snowball", two_posts, "the log has"),
        (1, no_deadline_check, "snowball", a_late_post, "taken late"),
        (2, no_version_check, "snowball", two_referees, "closed twice"),
        (3, no_due_index, "snowball", a_round, "missing or stale"),
        (3, no_conditional_put, "snowball", a_slow_publisher, "replaced a newer one"),
        (3, no_lease, "snowball", two_couriers, "came twice"),
        (4, no_isolation, "snowball", a_round, "a sweep left"),
        (5, no_filter, "zlar", a_round, "shows the secret"),
        (6, no_promised_seed, "snowball", a_round, "does not verify"),
    ],
)
def test_a_promise_breaks_without_its_mechanism(monkeypatch, promise, take_out, game, scene, breach):
    take_out(monkeypatch.setattr)
    with world(seed=1, games=[game]) as run:
        scene(run, *run.healthy)
        if not any(number == promise for number, _ in run.witness.breaches):
            end_with_every_hint_lost(run, *run.healthy)
            breaches(run, [promise])
        assert any(number == promise and breach in text for number, text in run.witness.breaches)


def test_with_every_mechanism_the_same_scenes_break_nothing():
    with world(seed=1, games=["zlar"]) as run:
        scenes = (two_posts, a_slow_publisher, a_late_post, two_referees, two_couriers, a_round)
        for scene in (*scenes, end_with_every_hint_lost):
            scene(run, *run.healthy)
        assert breaches(run) == []
