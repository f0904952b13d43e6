"""A short run of the simulation of seasons."""

import pytest

from tests.promises.simulation.checks import breaches
from tests.promises.simulation.seasons import PROMISES, season_world
from tests.promises.test_simulation import COVERED
from tests.promises.wire import FAILURES, OVERTAKEN, STORES


@pytest.mark.parametrize(("store", "format"), [*zip(STORES, ("cup", "league"), strict=True)])
def test_a_result_counts_once_and_a_fixture_makes_one_match_under_faults(store, format):
    with season_world(seed=1, store=store, formats=[format]) as run:
        run.play()
        assert breaches(run, PROMISES, PROMISES) == []
        assert run.witness.kinds >= COVERED["test_simulated_seasons"]
        assert {*FAILURES, *OVERTAKEN, "dropped", "repeated"} <= {fault for _, fault in +run.injected}
