"""A short run of the simulation of followed forums."""

import pytest

from tests.promises.simulation.checks import breaches
from tests.promises.simulation.followed import FORUM_FAULTS, PROMISES, followed_world
from tests.promises.test_simulation import COVERED
from tests.promises.wire import FAILURES, STORES


@pytest.mark.parametrize("store", STORES)
def test_the_six_promises_hold_with_a_forum_that_misbehaves(store):
    """Seed after seed, until every kind of fault has struck. The forum's are the same on either store."""
    unmet = {*FAILURES, *(FORUM_FAULTS if store == "sqlite" else ())}
    for seed in range(1, 6):
        with followed_world(seed, store) as run:
            run.play()
            assert breaches(run, checks=PROMISES) == []
            assert run.said and run.witness.kinds >= COVERED["test_followed_simulation"]
            unmet -= {fault for _, fault in +run.injected}
        if not unmet:
            return
    pytest.fail(f"these never struck: {unmet}")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("taken_out", "instead", "promise"),
    [("times.is_read_since", True, 1), ("letters.mark_in", None, 3)],
    ids=["waiting for a whole reading", "looking for its own post"],
)
def test_the_checks_notice_a_mechanism_that_is_taken_out(monkeypatch, taken_out, instead, promise):
    def is_noticed(seed):
        with followed_world(seed, "sqlite") as run:
            run.play()
            return breaches(run, [promise], PROMISES)

    monkeypatch.setattr(f"roundkeeper.following.{taken_out}", lambda *_: instead)
    assert any(map(is_noticed, range(1, 5)))
