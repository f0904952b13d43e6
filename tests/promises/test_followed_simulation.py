"""A short run of the simulation of followed forums."""

import pytest

from tests.promises.simulation.checks import breaches
from tests.promises.simulation.followed import FORUM_FAULTS, PROMISES, followed_world
from tests.promises.test_simulation import COVERED
from tests.promises.wire import FAILURES, STORES


@pytest.mark.parametrize("store", STORES)
def test_the_six_promises_hold_with_a_forum_that_misbehaves(store):
    with followed_world(seed=1, store=store) as run:
        run.play()
        assert breaches(run, checks=PROMISES) == []
        assert run.witness.kinds >= COVERED["test_followed_simulation"]
        assert {("forum", fault) for fault in FORUM_FAULTS} <= (+run.injected).keys()
        assert {*FAILURES} <= {fault for _, fault in +run.injected}
        assert len(run.said) > 10
